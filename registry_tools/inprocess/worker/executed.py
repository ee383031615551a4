"""Noting which of torch's functions this process executes, or has Dynamo inline.

Only a function's first call may cost anything: a profiler triples the time of a compile.
"""

from __future__ import annotations

import ctypes
import functools
import importlib.util
import os
import sys
from array import array
from types import CodeType
from typing import Any

from .. import internals

VARIABLE = "REGTOOL_WATCH_FUNCTIONS"

_UNRESERVED_TOOL = 4
# Code can run only after one of these audit events has shown it, or the code around it.
_RUNNABLE = frozenset(("exec", "function.__new__", "object.__setattr__"))

_folder = ""
_counts: _CallCounts | None = None
_runnable: list[CodeType] = []
_started: list[CodeType] = []
_by_warm_up: dict[str, set[int]] = {}


class _CallCounts:
    """A reader of the counts of first calls that Python 3.10 and 3.11 keep for each code object.

    The count, `co_opcache_flag` or `co_warmup`, only rises. It is read from the object's memory.
    """

    def __init__(self) -> None:
        probe = compile("", "", "exec")
        before = array("H", ctypes.string_at(id(probe), CodeType.__basicsize__))
        exec(probe, {})
        after = array("H", ctypes.string_at(id(probe), CodeType.__basicsize__))
        place = max(index for index, was in enumerate(before) if after[index] == was + 1)
        self._never_called = before[place]
        memory = (ctypes.c_char * (sys.maxsize - 1)).from_address(2 * place)
        self._memory = memoryview(memory).cast("B").cast("H")
        self._codes: list[CodeType] = []
        # A fork that touched the objects themselves would have to copy their pages.
        self._places = array("Q")

    def follow(self, code: CodeType) -> None:
        self._codes.append(code)
        self._places.append(id(code) // 2)
        for each in code.co_consts:
            if isinstance(each, CodeType):
                self.follow(each)

    def called(self) -> list[CodeType]:
        memory, never = self._memory, self._never_called
        return [self._codes[i] for i, place in enumerate(self._places) if memory[place] != never]

    def forget_called(self) -> None:
        # Freeing them would leave holes all over the heap, and each fork would copy those pages.
        self._kept = self._codes
        self._codes = [x for x in self._codes if self._memory[id(x) // 2] == self._never_called]
        self._places = array("Q", (id(code) // 2 for code in self._codes))


def _on_audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _RUNNABLE:
        code = arguments[-1]
        if type(code) is CodeType and code.co_filename.startswith(_folder):
            _runnable.append(code)


def _on_start(code: CodeType, _offset: int) -> Any:
    if code.co_filename.startswith(_folder):
        _started.append(code)
    return vars(sys)["monitoring"].DISABLE


def start() -> None:
    """Start watching, if the environment asks for it. Call this before torch is imported."""
    global _folder, _counts
    if not (os.environ.get(VARIABLE) and (torch := importlib.util.find_spec("torch"))):
        return
    _folder = os.path.join(os.path.dirname(torch.origin or ""), "")
    if monitoring := getattr(sys, "monitoring", None):
        monitoring.use_tool_id(_UNRESERVED_TOOL, "regtool")
        monitoring.register_callback(_UNRESERVED_TOOL, monitoring.events.PY_START, _on_start)
        monitoring.set_events(_UNRESERVED_TOOL, monitoring.events.PY_START)
    else:
        _counts = _CallCounts()
        sys.addaudithook(_on_audit)


def watch_dynamo() -> None:
    """Note the code that Dynamo traces, which is never called, and keep Dynamo off our hooks."""
    if not _folder:
        return
    for hook in (_on_audit, _on_start):
        internals.get("leave untraced")(hook.__code__)
    initialise = internals.get("start tracing")

    @functools.wraps(initialise)
    def noting_the_code(self: Any, *args: Any, **options: Any) -> None:
        initialise(self, *args, **options)
        _started.append(self.f_code)

    internals.replace("start tracing", lambda _: noting_the_code)


def _take_new() -> dict[str, set[int]]:
    if _counts:
        while _runnable:
            _counts.follow(_runnable.pop())
        _started.extend(_counts.called())
    found: dict[str, set[int]] = {}
    while _started:
        if (code := _started.pop()).co_filename.startswith(_folder):
            path = code.co_filename[len(_folder) :].replace(os.sep, "/")
            found.setdefault(path, set()).add(code.co_firstlineno)
    return found


def end_warm_up() -> None:
    if _folder:
        _by_warm_up.update(_take_new())
    if _counts:
        _counts.forget_called()


def functions(*, with_warm_up: bool) -> dict[str, list[int]] | None:
    """Return the first lines of the executed functions by file, or None if none were watched."""
    if not _folder:
        return None
    found = _take_new()
    for path, lines in _by_warm_up.items() if with_warm_up else ():
        found.setdefault(path, set()).update(lines)
    return {path: sorted(lines) for path, lines in found.items()}
