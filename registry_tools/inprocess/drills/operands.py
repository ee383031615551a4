"""Sends an operand of a test one way or the other, and notes which way it went.

In a drill the source has `_regtool_way(3, x.any())` where it had `x.any()`.
"""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Mapping
from typing import Any

import torch

_FREE = -1

# Whether each operand is forced to be false, and to be true. Dynamo guards only on what was read.
_to_false: dict[int, bool] = {}
_to_true: dict[int, bool] = {}
# For a test that is traced into a graph, so that forcing it needs no new compile.
_switches: dict[int, Any] = {}
went: set[tuple[int, bool]] = set()


def way(name: int, value: Any) -> Any:
    is_tensor = isinstance(value, torch.Tensor)
    if is_tensor and torch.compiler.is_compiling():
        switch = _switches[name].to(value.device)
        return torch.where(switch == _FREE, value, switch.to(value.dtype))
    truth = bool(value)
    if _to_false[name] if truth else _to_true[name]:
        truth = not truth
        value = torch.full_like(value, truth) if is_tensor else truth
    if not torch.compiler.is_compiling():
        went.add((name, truth))
    return value


def install(names: Iterable[int]) -> None:
    _switches.update({name: torch.tensor(_FREE, device="cpu") for name in names})
    vars(builtins)["_regtool_way"] = way
    force({})


def force(ways: Mapping[int, bool]) -> None:
    """Force these operands to be true or false, and leave every other one to the data."""
    for name, switch in _switches.items():
        _to_false[name], _to_true[name] = ways.get(name) is False, ways.get(name) is True
        switch.fill_(ways.get(name, _FREE))
    went.clear()
