"""Rewrites. Each module's docstring says when it is safe, and its `rewrite` declines otherwise."""

from registry_tools.remedies.rewrites import (
    assertion,
    conditional,
    defer_logging,
    every_expert,
    guard_logging,
    matching,
    needless_item,
    select,
    unread_gradient,
    zero_chance,
)
from registry_tools.remedies.rewrites.steps import Rewriter, in_steps

# In the order in which they are tried: those that change least come first.
REWRITES: dict[str, Rewriter] = {
    "zero-chance": zero_chance.rewrite,
    "matching": matching.rewrite,
    "every-expert": every_expert.rewrite,
    "unread-gradient": unread_gradient.rewrite,
    "assertion": assertion.rewrite,
    "defer-logging": defer_logging.rewrite,
    "guard-logging": guard_logging.rewrite,
    "select": in_steps(select.rewrite),
    "conditional": in_steps(conditional.rewrite),
    "needless-item": needless_item.rewrite,
}
