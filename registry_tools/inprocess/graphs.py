"""Looks in each traced graph for what would go wrong on a branch that the run did not take."""

from __future__ import annotations

import functools
import re
from typing import Any

import torch

from . import internals
from .gradients import example_of, nan_gradient, used_for_gradients
from .journal import Journal

_FRAME = re.compile(r'File "(.+)", line (\d+)')
_NOT_REPEATABLE = re.compile(r"rand|dropout|bernoulli|normal_|uniform|multinomial|batch_norm")


def _unlike_arms(node: Any) -> str | None:
    """torch.where would broadcast or promote one arm to suit the other."""
    result = example_of(node)
    for arm in map(example_of, node.args[1:]):
        if isinstance(arm, torch.Tensor) and (str(arm.shape), arm.dtype) != (
            str(result.shape),
            result.dtype,
        ):
            return "the arms differ in shape or dtype, and torch.where would make them alike"
    return None


def _unrepeatable_arm(graph: Any, node: Any) -> str | None:
    """torch.cond runs the arm again for the backward pass."""
    arms = [getattr(graph, each.target) for each in node.args[1:3]]
    if any(_NOT_REPEATABLE.search(str(each.target)) for arm in arms for each in arm.graph.nodes):
        return "an arm draws random numbers or updates statistics"
    return None


def _taken_by(arm: Any, operands: Any) -> list[Any]:
    inputs = [each for each in arm.graph.nodes if each.op == "placeholder"]
    differentiable = used_for_gradients(arm.graph)
    return [x for x, inside in zip(operands, inputs, strict=True) if inside in differentiable]


def doubt_about(graph: Any, node: Any) -> str | None:
    if node.target is torch.where and len(node.args) == 3:
        test, one, other = node.args
        if any(str(size) != "1" for size in getattr(example_of(test), "shape", ())):
            return None  # the program's own, since a branch tests one element
        return _unlike_arms(node) or nan_gradient(test, [one], [other], runs_both=True)
    if node.target is torch.ops.higher_order.cond:
        test, *arms, operands = node.args
        one, other = (_taken_by(getattr(graph, each.target), operands) for each in arms)
        return _unrepeatable_arm(graph, node) or nan_gradient(test, one, other, runs_both=False)
    return None


def watch(journal: Journal) -> None:
    hand_to_backend = internals.get("hand to the backend")

    @functools.wraps(hand_to_backend)
    def look_first(output: Any, graph: Any, *args: Any, **kwargs: Any) -> Any:
        for part in graph.modules():
            for node in part.graph.nodes if isinstance(part, torch.fx.GraphModule) else ():
                if why := doubt_about(part, node):
                    places = _FRAME.findall(node.meta.get("stack_trace") or "")
                    for path, line in [each for each in places if "_higher_order" not in each[0]][
                        -1:
                    ]:
                        journal.write("doubt", path=path, line=int(line), why=why)
        return hand_to_backend(output, graph, *args, **kwargs)

    internals.replace("hand to the backend", lambda _: look_first)
