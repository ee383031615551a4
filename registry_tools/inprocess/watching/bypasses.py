"""Notices a method that is called on a compiled module, and runs the module that is not.

The method is handed over as it is. Until it calls a module or returns, its first call is profiled.
"""

from __future__ import annotations

import functools
import sys
import types
from collections.abc import Callable
from typing import Any

from .. import internals
from ..origins import origin_of
from .notes import harmlessly, note

_MAX_EVENTS = 1_000_000


class _Watcher:
    """Profiles one call of a method, to see whether it runs a module that is not compiled."""

    def __init__(self, method: Any, name: str, caller: Any, announce: Callable[[], None]) -> None:
        self._module, self._code = method.__self__, getattr(method.__func__, "__code__", None)
        self._name, self._caller, self._announce = name, caller, announce
        self._place = [caller.f_code.co_filename, caller.f_lineno, caller.f_code.co_name, ""]
        self._call = sys.modules["torch"].nn.Module.__call__.__code__
        self._forward = getattr(type(self._module).forward, "__code__", None)
        self._compiled = internals.get("file of compiled calls")
        self._running, self._events = None, 0

    def on_event(self, frame: Any, event: str, _: object) -> None:
        code, self._events = frame.f_code, self._events + 1
        is_over = event == "return" and frame is (self._running or self._caller)
        is_compiled = code.co_filename == self._compiled and code.co_name != "__getattr__"
        if is_over or is_compiled or self._events > _MAX_EVENTS:
            sys.setprofile(None)
        elif event == "call" and not self._running:
            self._running = frame if code is self._code else None
        elif event == "call" and code in (self._call, self._forward):
            sys.setprofile(None)
            # `module.compile()` acts on calls of the module itself.
            if getattr(called := frame.f_locals.get("self"), "_compiled_call_impl", None) is None:
                self._note(code is self._call and called is self._module)

    def _note(self, calls_itself: bool) -> None:
        name, owner = self._name, type(self._module).__name__
        remedy = (
            "Compile the module in place, with `model.compile()`"
            if calls_itself
            else f"Compile that method, with `model.{name} = torch.compile(model.{name})`"
        )
        message = (
            f"`{owner}.{name}` went around the compiled `forward`, and ran in eager: "
            f"`torch.compile(model)` compiles only `model(...)`. {remedy}."
        )
        with harmlessly():
            self._announce()
            note("bypassed", message=message, stack=[self._place])


def noting(plain: Callable[[Any, str], Any], announce: Callable[[], None]) -> Any:
    """Wrap a compiled module's `__getattr__`, to watch the methods that it hands over."""
    active_compiler, seen = internals.get("active compiler"), set()
    module_class = sys.modules["torch"].nn.Module

    @functools.wraps(plain)
    def attribute(wrapper: Any, name: str) -> Any:
        found = plain(wrapper, name)
        if type(found) is types.MethodType and not (active_compiler() or sys.getprofile()):
            caller, key = sys._getframe(1), (type(found.__self__), name, sys._getframe(1).f_lineno)
            is_own = found.__self__ is wrapper._orig_mod and not hasattr(module_class, name)
            if is_own and key not in seen and origin_of(caller.f_code.co_filename) != "torch":
                seen.add(key)
                with harmlessly():
                    sys.setprofile(_Watcher(found, name, caller, announce).on_event)
        return found

    function: Any
    for function in (attribute, _Watcher.on_event):
        internals.get("leave untraced")(function.__code__)
    return attribute
