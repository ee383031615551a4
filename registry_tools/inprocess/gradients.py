"""Whether a choice in a graph can give a NaN gradient where the branch that it replaced gave none.

    ratio = total / count
    if count > 0:
        loss = loss + ratio

The branch leaves `ratio` out of the backward pass. `torch.where` and `torch.cond` send it a
gradient of zero, and zero divided by that count is NaN. So what matters is all that feeds one arm
alone, also from earlier lines and other functions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch
from torch.fx import Node

from . import internals

_NAN_TESTS = {"isnan", "isinf", "isfinite", "isposinf", "isneginf"}
_COMPARISONS = {"lt", "le", "gt", "ge", "eq", "ne"}
_HUGE = 1e4  # a comparison with such a number is a test for overflow
_DIVISIONS = {"truediv", "itruediv", "div", "divide", "true_divide"}
_SINGULAR_AT_ZERO = {"log", "log2", "log10", "sqrt", "rsqrt", "reciprocal"}
_SINGULAR = set(
    """exp expm1 log1p logit acos arccos asin arcsin atanh acosh atan2 tan std inverse inv solve
    cholesky logdet slogdet softmax log_softmax logsumexp xlogy""".split()  # noqa: SIM905
)


def example_of(node: Any) -> Any:
    return node.meta.get("example_value") if isinstance(node, Node) else node


def _name(node: Node) -> str:
    if node.op not in ("call_function", "call_method"):
        return ""
    return str(getattr(node.target, "__name__", node.target)).removeprefix("linalg_").rstrip("_")


def _has_gradient(node: Node) -> bool:
    value = example_of(node)
    parts = value if isinstance(value, tuple | list) else [value]
    return any(isinstance(each, torch.Tensor) and each.requires_grad for each in parts)


def _feeding(ends: Iterable[Any], through: Callable[[Node], bool] = bool) -> set[Node]:
    found: set[Node] = set()
    waiting = [each for each in ends if isinstance(each, Node)]
    while waiting:
        if (node := waiting.pop()) not in found and through(node):
            found.add(node)
            waiting += node.all_input_nodes
    return found


def used_for_gradients(graph: torch.fx.Graph) -> set[Node]:
    results = (x for each in graph.nodes if each.op == "output" for x in each.all_input_nodes)
    return _feeding(results, _has_gradient)


def _may_be_zero(value: Any) -> bool:
    """False for a plain number, and where the author has added an epsilon or set a floor."""
    if not isinstance(example_of(value), torch.Tensor):
        return False
    name, bounds = _name(value), [*value.args[1:2], value.kwargs.get("min")]
    if name in ("add", "clamp", "clip", "clamp_min"):
        bounds += value.args[:1]
        return not any(isinstance(each, int | float) and each > 0 for each in bounds)
    return _may_be_zero(value.args[0]) if name in ("sqrt", "float", "to") else True


def _is_singular(node: Node) -> bool:
    name, (first, second) = _name(node), [*node.args, None, None][:2]
    if name in _DIVISIONS:
        return _may_be_zero(second)
    if name == "pow" and isinstance(second, int | float) and second >= 1 and second % 1 == 0:
        return False
    if name in _SINGULAR_AT_ZERO or name == "pow":
        return _may_be_zero(first)
    if name == "mean" and first is not None:  # of a selection, which may be empty
        return bool(internals.get("sizes from data")(example_of(first)))
    return name in _SINGULAR


def nan_gradient(
    test: Any, one: Sequence[Any], other: Sequence[Any], *, runs_both: bool
) -> str | None:
    """The arms are given as the nodes that each takes. The answer says why, if it can happen."""
    mine, theirs = (_feeding(each, _has_gradient) for each in (one, other))
    alone = mine ^ theirs
    if runs_both:  # an infinite factor needs no gradient of its own to spoil another's
        alone_at_all = _feeding(one) ^ _feeding(other)
        alone |= alone_at_all & _feeding([*(one if mine else ()), *(other if theirs else ())])
    ending = "so the arm that is not taken could give a NaN gradient"
    if any(map(_looks_for_nan, _feeding([test], _is_flag))):
        tested = (mine ^ theirs) & _feeding([test])
        if any(not getattr(example_of(each), "is_leaf", False) for each in tested):
            return f"only one arm uses the tensor that is tested for NaN, {ending}"
    names = sorted(_name(each) for each in alone if _is_singular(each))
    return f"only one arm uses the result of `{names[0]}`, {ending}" if names else None


def _looks_for_nan(node: Node) -> bool:
    if _name(node) not in _COMPARISONS:
        return _name(node) in _NAN_TESTS
    is_with_itself = len(node.args) == 2 and node.args[0] is node.args[1]
    return is_with_itself or any(isinstance(x, int | float) and abs(x) >= _HUGE for x in node.args)


def _is_flag(node: Node) -> bool:
    value = example_of(node)
    return not (isinstance(value, torch.Tensor) and value.is_floating_point())
