"""A sample as the line that a user would write, with nothing of its test harness."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import torch


class Call(NamedTuple):
    body: str
    inputs: Callable[[], dict[str, Any]]
    """A function that makes new values for the names in the body, since a run may change them."""


class CallSeries(NamedTuple):
    """The samples that one source has for one function."""

    function: str
    calls: Callable[[], Iterable[Call]]
    most: int
    """How many a sweep takes."""
    is_valid: bool = False
    """Whether the source calls them valid. One that fails in eager then only lacks a device."""


def _is_literal(value: Any) -> bool:
    if type(value) in (list, tuple):
        return all(map(_is_literal, value))
    if type(value) is float:
        return math.isfinite(value)
    return value is None or type(value) in (
        *(bool, int, str),
        *(torch.dtype, torch.layout, torch.memory_format),
    )


def _copied(values: dict[str, Any]) -> dict[str, Any]:
    try:
        return copy.deepcopy(values)
    except Exception:  # as for a tensor that has a history
        return values


def call_of(function: str, args: Sequence[Any], kwargs: Mapping[str, Any], **given: Any) -> Call:
    """Return a call in which plain values are written out, and the others are inputs."""
    inputs = dict(given)

    def spelled(value: Any) -> str:
        if _is_literal(value):
            return repr(value)
        inputs[name := f"a{len(inputs)}"] = value
        return name

    parts = [*map(spelled, args), *(f"{key}={spelled(x)}" for key, x in kwargs.items())]
    if function.startswith("Tensor."):
        name, receiver = function.removeprefix("Tensor."), parts.pop(0)
        if name == "__getitem__":
            text = f"{receiver}[{parts[0]}]"
        elif callable(getattr(torch.Tensor, name)):
            text = f"({receiver}).{name}({', '.join(parts)})".replace("(a0).", "a0.", 1)
        else:
            text = f"{receiver}.{name}"
    else:
        text = f"{function}({', '.join(parts)})"
    return Call(f"return {text}", lambda: _copied(inputs))
