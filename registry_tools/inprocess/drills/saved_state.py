"""What a call can reach, kept so that the call can be made again from the same start."""

from __future__ import annotations

import random
import sys
import types
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import torch

from .reaching import HOOK_TABLES, MODULE_PARTS, Reach


def _tables_of(holder: Any) -> list[Any]:
    """Return the lists and dicts in which an object keeps its parts."""
    if isinstance(holder, (list, deque, dict, set)):
        return [holder]
    if isinstance(holder, torch.nn.Module):
        own = vars(holder)
        return [own, *(own[name] for name in own.keys() & {*MODULE_PARTS, *HOOK_TABLES})]
    is_code = isinstance(holder, (types.FunctionType, types.MethodType, type, types.ModuleType))
    is_compilers = "_dynamo" in type(holder).__module__
    table = None if is_code or is_compilers else getattr(holder, "__dict__", None)
    return [table] if isinstance(table, dict) else []


def modes() -> dict[str, bool]:
    """Return the modes that an error inside a graph can leave as a `with` had set them."""
    return {
        "grad mode": torch.is_grad_enabled(),
        "autocast on the CPU": torch.is_autocast_enabled("cpu"),
        "autocast on CUDA": torch.is_autocast_enabled("cuda"),
    }


class SavedState:
    def __init__(self, roots: Mapping[str, Any]) -> None:
        reach = Reach(roots)
        self.leaves, holders = reach.leaves, reach.holders.values()
        self._attributes = reach.attributes
        tensors = {id(x): x for x in self.leaves.values() if isinstance(x, torch.Tensor)}
        gradients = {key: x.grad for key, x in tensors.items() if x.is_leaf}
        self._gradients = [(tensors[key], each) for key, each in gradients.items()]
        tensors |= {id(each): each for each in gradients.values() if each is not None}
        self._tensors = []
        for each in tensors.values():
            with suppress(RuntimeError):  # it is on `meta`, or a CUDA graph has overwritten it
                self._tensors.append((each, each.detach().to("cpu", copy=True)))
        self._tables = [
            (table, dict(table) if isinstance(table, dict) else list(table))
            for holder in holders
            for table in _tables_of(holder)
        ]
        functions = [each for each in holders if isinstance(each, types.FunctionType)]
        self._cells = [
            (cell, cell.cell_contents)
            for function in functions
            for cell in function.__closure__ or ()
            if cell != types.CellType()
        ]
        self._globals = [
            (function.__globals__, name, function.__globals__[name])
            for function in functions
            for name in function.__code__.co_names
            if name in function.__globals__
        ]
        self._modes = modes()
        numpy = sys.modules.get("numpy.random")
        self._generators = [
            (random.setstate, random.getstate()),
            (torch.set_rng_state, torch.get_rng_state()),
            *([(numpy.set_state, numpy.get_state())] if numpy else ()),
        ]
        if torch.cuda.is_initialized():
            self._generators.append((torch.cuda.set_rng_state_all, torch.cuda.get_rng_state_all()))

    def restore(self) -> None:
        for tensor, copy in self._tensors:
            overwrite(tensor, copy)
        for tensor, gradient in self._gradients:
            if tensor.grad is not gradient:
                tensor.grad = gradient
        for table, items in self._tables:
            _refill(table, items)
        for cell, value in self._cells:
            cell.cell_contents = value
        for namespace, name, value in self._globals:
            namespace[name] = value
        for (owner, name), value in self._attributes.items():
            if vars(owner).get(name) is not value:
                setattr(owner, name, value)
        torch.set_grad_enabled(self._modes["grad mode"])
        torch.set_autocast_enabled("cpu", self._modes["autocast on the CPU"])
        torch.set_autocast_enabled("cuda", self._modes["autocast on CUDA"])
        for put, state in self._generators:
            put(state)


def overwrite(tensor: Any, value: Any) -> None:
    """Give the tensor this value behind autograd's back.

    The program may still make a backward pass through it.
    """
    torch.clear_autocast_cache()  # or eager would go on with its cast of the old weight
    with suppress(RuntimeError, NotImplementedError):  # such as an expanded tensor
        if tensor.shape == value.shape:
            tensor.data.copy_(value)
        else:
            tensor.data = value.to(tensor.device, copy=True)


def _refill(table: Any, items: Any) -> None:
    """Put the items back if the table has changed. Dynamo's guards watch some for any write."""
    if isinstance(table, dict):
        if table.keys() != items.keys() or any(table[key] is not items[key] for key in items):
            table.clear()
            for key, item in items.items():
                table[key] = item
    elif [*map(id, table)] != [*map(id, items)]:
        table.clear()
        (table.update if isinstance(table, set) else table.extend)(items)
