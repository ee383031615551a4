"""Rewrites. Each module's docstring says when it is safe, and its `rewrite` declines otherwise."""

from collections.abc import Callable

from registry_tools.remedies.rewrites import (
    assertion,
    conditional,
    defer_logging,
    guard_logging,
    needless_item,
    select,
    zero_chance,
)
from registry_tools.remedies.rewrites.spot import Rewrite, Spot

# In the order in which they are tried: those that change least come first.
REWRITES: dict[str, Callable[[Spot], Rewrite | None]] = {
    "zero-chance": zero_chance.rewrite,
    "assertion": assertion.rewrite,
    "defer-logging": defer_logging.rewrite,
    "guard-logging": guard_logging.rewrite,
    "select": select.rewrite,
    "conditional": conditional.rewrite,
    "needless-item": needless_item.rewrite,
}
