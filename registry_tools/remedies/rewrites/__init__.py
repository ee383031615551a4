"""Rewrites. Each module's docstring says when it applies, and its `rewrite` declines otherwise."""

from registry_tools.remedies.rewrites import (
    assertion,
    comprehension,
    conditional,
    guard_logging,
    in_graph,
    matching,
    needless_item,
    select,
    trace_skipped,
    unread_gradient,
    zero_grad,
)
from registry_tools.remedies.rewrites.steps import Rewriter, in_steps

# In the order in which they are tried: those that change least come first.
REWRITES: dict[str, Rewriter] = {
    "zero-grad": zero_grad.rewrite,
    "trace-skipped": trace_skipped.rewrite,
    "matching": matching.rewrite,
    "in-graph": in_graph.rewrite,
    "select": in_steps(select.rewrite),
    "conditional": in_steps(conditional.rewrite),
    "needless-item": needless_item.rewrite,
    "comprehension": comprehension.rewrite,
    "unread-gradient": unread_gradient.rewrite,
    "assertion": assertion.rewrite,
    "guard-logging": guard_logging.rewrite,
}
