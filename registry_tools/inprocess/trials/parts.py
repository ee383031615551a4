"""The modules and functions that an eager call is made of, and how often each repeats itself."""

from __future__ import annotations

import inspect
import re
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from time import thread_time
from typing import Any

import torch

from .. import internals
from ..origins import origin_of

_PLAIN = (bool, int, float, str)
_Key = tuple[str, str, str]
"""`module` or `function`, the module of Python's that defines it, and its qualified name."""


class _Call:
    def __init__(self, key: _Key, frame: Any, constants: object, first: int) -> None:
        self.key, self.frame_id, self.constants, self.first = key, id(frame), constants, first
        self.functions: set[tuple[str, str]] = set()


class _Part:
    def __init__(self, path: str, function: str) -> None:
        self.path, self.function = path, function
        self.calls, self.operators, self.seconds = 0, 0, 0.0
        self.inside: set[_Key] = set()
        self.functions: set[tuple[str, str]] = set()
        self.shapes: dict[tuple[object, tuple[str, ...]], set[int]] = {}
        """Each graph that the part needs maps to the shapes that it was called with."""


def _function_key(frame: Any) -> _Key | None:
    """Return the key of the frame's function, or None if its name does not lead to it."""
    code, module = frame.f_code, frame.f_globals.get("__name__", "")
    if origin_of(code.co_filename) in ("torch", "regtool"):
        return None
    holders = [frame.f_globals]
    if code.co_varnames[:1] == ("self",):
        holders = [vars(each) for each in type(frame.f_locals.get("self")).__mro__]
    for found in (each.get(code.co_name) for each in holders):
        if inspect.isfunction(found) and getattr(inspect.unwrap(found), "__code__", None) is code:
            return None if "<" in found.__qualname__ else ("function", module, found.__qualname__)
    return None


class _Profiler(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    """Follows the calls and operators of an eager call, and credits them to its parts."""

    def __init__(self, guarded: Collection[str], wait: Callable[[], None]) -> None:
        super().__init__()
        self.parts: dict[_Key, _Part] = {}
        self._guarded, self._wait = guarded, wait
        self._stack: list[_Call] = []
        self._operators: list[tuple[str, object, float]] = []
        self._module_call = internals.get("call a module").__code__
        self._is_in_operator = False

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        self._is_in_operator, start = True, thread_time()
        try:
            result = func(*args, **(kwargs or {}))
            self._wait()
            first = result[0] if isinstance(result, tuple) and result else result
            if isinstance(first, torch.Tensor):
                name = getattr(func, "__name__", "")
                self._operators.append((name, str(first.size()), thread_time() - start))
        finally:
            self._is_in_operator = False
        return result

    def _constants(self, module: Any) -> object:
        """Return what Dynamo bakes into a graph, such as a layer's number, and so must match."""
        self._is_in_operator = True
        with internals.get("without torch function")():
            shapes = [tuple(each.shape) for each in module.parameters()]
        attributes = (item for each in module.modules() for item in vars(each).items())
        values = [x for name, x in attributes if name in self._guarded and type(x) in _PLAIN]
        self._is_in_operator = False
        return tuple(shapes), tuple(values)

    def on_event(self, frame: Any, event: str, _: object) -> None:
        if self._is_in_operator:
            return
        if event == "return" and self._stack and self._stack[-1].frame_id == id(frame):
            self._end(self._stack.pop())
        elif event == "call":
            self._begin(frame)

    def _begin(self, frame: Any) -> None:
        code, owner = frame.f_code, frame.f_locals.get("self")
        key, path = _function_key(frame), code.co_filename
        if code is self._module_call:
            # A `Sequential` may be a block or all the blocks, which only its length tells apart.
            length = f" of {len(owner)}" if type(owner) is torch.nn.Sequential else ""
            key = "module", type(owner).__module__, type(owner).__qualname__ + length
            path = getattr(sys.modules.get(key[1]), "__file__", None) or ""
        is_forward = self._stack and self._stack[-1].key[0] == "module"
        if key and not (is_forward and code.co_name == "forward"):
            constants = self._constants(owner) if isinstance(owner, torch.nn.Module) else None
            forward = type(owner).forward if key[0] == "module" else None
            self.parts.setdefault(key, _Part(path, getattr(forward, "__qualname__", key[2])))
            self._stack.append(_Call(key, frame, constants, len(self._operators)))
        if self._stack:
            self._stack[-1].functions.add((code.co_filename, code.co_name))

    def _end(self, call: _Call) -> None:
        part, operators = self.parts[call.key], self._operators[call.first :]
        around = {each.key for each in self._stack}
        if self._stack:
            self._stack[-1].functions |= call.functions
        if operators and call.key not in around:
            names, shapes, seconds = zip(*operators, strict=True)
            part.calls += 1
            part.operators += len(operators)
            part.seconds += sum(seconds)
            part.inside |= around
            part.functions |= call.functions
            part.shapes.setdefault((call.constants, names), set()).add(hash(shapes))

    def report(self) -> list[dict[str, Any]]:
        seconds = sum(each[2] for each in self._operators)
        names = Counter(name.rpartition(".")[2] for kind, _, name in self.parts if kind == "module")
        found = []
        for (kind, module, name), part in self.parts.items():
            if kind == "module" and names[name.rpartition(".")[2]] > 1:
                continue  # a patch picks blocks by that name
            # Once a size has changed, a second graph serves all sizes.
            graphs = [len(key[1]) for key, shapes in part.shapes.items() for _ in [*shapes][:2]]
            if not graphs:
                continue
            found.append(
                {
                    "kind": kind,
                    "module": module,
                    "name": name,
                    "path": part.path,
                    "function": part.function,
                    "calls": part.calls,
                    "graphs": len(graphs),
                    "operators": part.operators / len(self._operators),
                    "traced": sum(graphs) / len(self._operators),
                    "size": max(graphs),
                    "share": part.seconds / seconds,
                    "inside": sorted(each[2] for each in part.inside),
                    "functions": sorted(part.functions),
                }
            )
        return found


def parts_of_call(
    call: Callable[[], object], guards: Iterable[Any], wait: Callable[[], None]
) -> list[dict[str, Any]]:
    """Make the call, and describe each part that ran operators. `wait` waits for the device."""
    guarded = {found[1] for each in guards if (found := re.search(r"\.(\w+)$", each.name))}
    profiler, before = _Profiler(guarded, wait), sys.getprofile()
    with profiler:
        sys.setprofile(profiler.on_event)
        try:
            call()
        finally:
            sys.setprofile(before)
    return profiler.report()
