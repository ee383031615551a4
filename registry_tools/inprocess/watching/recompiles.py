"""What torch does not tell of a recompile: the new values, and whether later calls got by."""

from __future__ import annotations

import functools
import itertools
import re
import sys
import types
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .guard_text import SOURCE, FailedGuard, read_guard
from .notes import harmlessly, note
from .threads import unseen_settings

_LONGEST_VALUE = 60
_numbers = itertools.count()


class _Clock:
    """Counts the calls of one compiled function."""

    def __init__(self) -> None:
        self.number, self.calls, self.recompiled_at = next(_numbers), 0, 0


_latest = _Clock()
# Not on the callback, which is saved with a compiled model.
_clocks: weakref.WeakKeyDictionary[Any, _Clock] = weakref.WeakKeyDictionary()


def counting_calls(enter: Callable[[Any], Any]) -> Callable[[Any], Any]:
    @functools.wraps(enter)
    def counting(callback: Any) -> Any:
        global _latest
        if hasattr(callback, "__weakref__"):  # else it turns compiling off
            _latest = clock = _clocks.get(callback) or _clocks.setdefault(callback, _Clock())
            # Ever more rarely, and not at exit, which a killed process never reaches.
            since = clock.calls - clock.recompiled_at
            if clock.recompiled_at and since and not since & (since - 1):
                with harmlessly():
                    note("called", clock=clock.number, calls=clock.calls)
            clock.calls += 1
        return enter(callback)

    return counting


def _described(value: Any, aspect: str) -> str | None:
    """Return that aspect of the value in words, with no call of the program's own `__repr__`."""
    if aspect == "type":
        return "None" if value is None else type(value).__name__
    if aspect == "length":
        return str(len(value))
    if type(value) in (bool, int, float, str) or isinstance(value, sys.modules["torch"].dtype):
        return repr(value)[:_LONGEST_VALUE]
    if isinstance(value, types.FunctionType):
        return f"{value.__name__} of line {value.__code__.co_firstlineno}"
    return f"a {type(value).__name__}" if aspect == "identity" else None


def _value_of(source: str, frame: Any) -> Any:
    return eval(source, {"G": frame.f_globals}, dict(frame.f_locals))


def _holder(guard: FailedGuard, frame: Any) -> tuple[str, str] | None:
    """Return the file and the name of the class whose attribute the guard tests."""
    if guard.kind in ("value", "object") and re.fullmatch(rf"{SOURCE}\.\w+", guard.source):
        with suppress(Exception):  # it may be gone, or its class may have no file
            kind = type(_value_of(guard.source.rpartition(".")[0], frame))
            return str(vars(sys.modules[kind.__module__])["__file__"]), kind.__name__
    return None


def _completed(guard: FailedGuard, frame: Any) -> FailedGuard:
    """Return the guard with what torch left out of its reason, as the frame shows it."""
    torch = sys.modules["torch"]
    if guard.aspect == "grad_mode":
        return guard._replace(actual=str(torch.is_grad_enabled()))
    if guard.kind == "mark" and not guard.source:
        tensors = ((k, x) for k, x in frame.f_locals.items() if isinstance(x, torch.Tensor))
        marked = [k for k, x in tensors if any(re.match(r"_dynamo_\w+_ind", y) for y in vars(x))]
        return guard._replace(source=marked[0] if len(marked) == 1 else "")
    if guard.actual is None and re.fullmatch(SOURCE, guard.source):
        with suppress(Exception):  # what the guard looked for may be what is gone
            value = _value_of(guard.source, frame)
            if guard.aspect.isdecimal():
                value = getattr(value, guard.kind)(int(guard.aspect))
            return guard._replace(actual=_described(value, guard.aspect))
    return guard


def noting_values(explain: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(explain)
    def noting(entries: Any, frame: Any, *more: Any, **options: Any) -> Any:
        reasons = explain(entries, frame, *more, **options)
        if not options.get("skip_logging"):
            with harmlessly():
                _latest.recompiled_at = _latest.calls
                guards = [_completed(read_guard(each), frame) for each in reasons]
                unseen = unseen_settings()
                guards = [x._replace(holder=_holder(x, frame), unseen=unseen) for x in guards]
                note("recompiling", guards=guards, clock=_latest.number, calls=_latest.calls)
        return reasons

    return noting
