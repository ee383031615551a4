"""Other data for a call: zero, NaN, infinite, negated, out of range and empty."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

import torch

from .. import internals
from .conditions import AS_GIVEN
from .saved_state import overwrite

_MAX_SINGLE = 4
_FAR_INDEX = 2**20
_DEVICES_THAT_SURVIVE = ("cpu", "meta")

_Change = Callable[[Any], Any]


def _with_first(value: float, *, of_floats: bool) -> _Change:
    def change(x: Any) -> Any:
        is_index = x.dtype in (torch.int32, torch.int64)
        if x.numel() and (x.is_floating_point() if of_floats else is_index):
            x = x.clone()
            x[(0,) * x.dim()] = value
        return x

    return change


def _negated(x: Any) -> Any:
    return ~x if x.dtype == torch.bool else -x if x.is_floating_point() else x


def _scaled(factor: float) -> _Change:
    return lambda x: x * factor if x.is_floating_point() else x


def _rows(count: int) -> _Change:
    return lambda x: x[:count].clone() if x.dim() and len(x) > count else x


def _reversed(x: Any) -> Any:
    return x.flip(0) if x.is_floating_point() and x.dim() and len(x) > 1 else x


_OF_VALUES: dict[str, _Change] = {
    "zeros": torch.zeros_like,
    "a NaN": _with_first(torch.nan, of_floats=True),
    "negated values": _negated,
}
_OF_ALL_VALUES = _OF_VALUES | {
    "an infinity": _with_first(torch.inf, of_floats=True),
    "large values": _scaled(100),
    "small values": _scaled(0.01),
}
_OF_INDICES: dict[str, _Change] = {
    "a negative index": _with_first(-1, of_floats=False),
    "a huge index": _with_first(_FAR_INDEX, of_floats=False),
}


class Variation(NamedTuple):
    name: str
    change: _Change = lambda x: x
    arguments: tuple[int, ...] = ()
    """The places, among all that the arguments hold, of the tensors that it changes."""
    others: tuple[Any, ...] = ()
    """The tensors that it changes where they are, such as weights."""
    may_be_invalid: bool = False
    """If an operator of torch's refuses such data, the program was never meant for it."""
    numbers: tuple[int, ...] = ()
    """The places of the plain numbers that become zero."""
    keeps_graph: bool = True
    """Dynamo's guards pass, since only what tensors hold is changed."""


def _is_plain(x: Any) -> bool:
    is_dense = type(x) is torch.Tensor and x.layout == torch.strided
    return is_dense and not (x.is_meta or x.is_nested or x.is_quantized)


def is_on_accelerator(reachable: Mapping[str, Any]) -> bool:
    """Return whether the call uses a device such as a GPU.

    There a bad index or a NaN can fire a device-side assert, which ends the context.
    """
    devices = {x.device.type for x in reachable.values() if isinstance(x, torch.Tensor)}
    is_cuda_used = torch.cuda.is_initialized() and torch.cuda.max_memory_allocated() > 0
    return is_cuda_used or not devices.issubset(_DEVICES_THAT_SURVIVE)


class Arguments:
    def __init__(self, args: Any, kwargs: Any, numbers: Collection[str]) -> None:
        found, self._layout = internals.get("flatten")((args, kwargs))
        self._values, self._numbers = [value for _, value in found], numbers
        spelled = internals.get("spell a path")
        self._paths = [("kwargs" if x[0].idx else "args") + spelled(x[1:]) for x, _ in found]
        self._names = {
            place: self._paths[place]
            for place, value in enumerate(self._values)
            if _is_plain(value) and not self._is_number(self._paths[place], value)
        }

    def _is_number(self, path: str, value: Any) -> bool:
        if _is_plain(value) and not (value.dim() or value.requires_grad):
            return any(re.search(each, path) for each in self._numbers)
        return type(value) in (int, float)

    def variations(self, reachable: Mapping[str, Any], *, of_tests: bool) -> list[Variation]:
        """Return the variations that apply to these arguments.

        Which there are depends on types alone, so every rank of a job makes the same calls.
        """
        if is_on_accelerator(reachable):
            # Even zeros can become a NaN or an index of -1, so no value is made up.
            reordered = Variation("the rows of the input reversed", _reversed, tuple(self._names))
            return [Variation(AS_GIVEN), *filter(self._is_changed_by, [reordered])]
        given = {id(self._values[place]) for place in self._names}
        varying = (x for path, x in reachable.items() if not self._is_number(path, x))
        tensors = (x for x in varying if isinstance(x, torch.Tensor) and id(x) not in given)
        others = tuple(x for x in tensors if _is_plain(x.data) and x.is_floating_point())
        every = tuple(self._names)
        groups = {"the input": every}
        if len(every) > 1:
            groups |= {self._names[place]: (place,) for place in every[:_MAX_SINGLE]}
        found = [Variation(AS_GIVEN)]
        found += [Variation(f"{k} in the weights", x, (), others) for k, x in _OF_VALUES.items()]
        for name, places in groups.items():
            changes = _OF_ALL_VALUES if places is every else _OF_VALUES
            found += [Variation(f"{k} in {name}", x, places) for k, x in changes.items()]
            for kind, change in _OF_INDICES.items() if of_tests else ():
                found.append(Variation(f"{kind} in {name}", change, places, (), True))
        numbers = tuple(
            n for n, x in enumerate(self._values) if self._is_number(self._paths[n], x) and x
        )
        recompiling = functools.partial(Variation, may_be_invalid=True, keeps_graph=False)
        found.append(recompiling("zero for each plain number", numbers=numbers))
        # Last, since Dynamo treats a size as dynamic once it has seen it change.
        for name, places in groups.items():
            found.append(recompiling(f"no rows in {name}", _rows(0), places))
            if of_tests and places is not every:  # two arms may now differ in shape
                found.append(recompiling(f"one row in {name}", _rows(1), places))
        return [each for each in found if each.name == AS_GIVEN or self._is_changed_by(each)]

    def _is_changed_by(self, variation: Variation) -> bool:
        chosen = (self._values[place].detach() for place in variation.arguments)
        corners = (x[(slice(2),) * x.dim()] for x in chosen)
        return bool(variation.others or variation.numbers) or any(
            variation.change(x) is not x for x in corners
        )

    def varied(self, variation: Variation) -> Any:
        """Return the varied `args` and `kwargs`, with copies that have no history in autograd."""
        for each in variation.others:
            overwrite(each, variation.change(each.detach()))
        values, copies = list(self._values), {}
        for place in variation.numbers:
            values[place] = values[place] * 0
        for place in self._names:
            given = values[place]
            if id(given) not in copies:
                plain = given.detach()
                plain = variation.change(plain) if place in variation.arguments else plain
                copy = plain.clone().requires_grad_(given.requires_grad)
                vars(copy).update(vars(given))  # such as the marks of `mark_dynamic`
                copies[id(given)] = copy if given.is_leaf else copy.clone()
            values[place] = copies[id(given)]
        return internals.get("unflatten")(values, self._layout)
