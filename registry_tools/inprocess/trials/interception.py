"""Stands between a program and its compiled functions.

A *unit* is a function or a module that the original program compiles. Runs are compared by the
calls of their units, so those are observed even in a run that compiles other parts in their place.
"""

from __future__ import annotations

import builtins
import functools
import inspect
import os
import sys
import threading
import types
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import torch

from .. import internals
from ..drills.reaching import unwrapped
from ..origins import origin_of


class CompileLine(NamedTuple):
    """The line that called `torch.compile`."""

    path: str
    line: int
    target: str
    """What it was given: a `module`, a `method` of one, or a `function`."""
    is_fullgraph: bool


class Unit(NamedTuple):
    """A function or a module that the original program compiles."""

    name: str
    plain: Any
    """The module or the function, from which its state can be reached."""
    call: Callable[..., Any]
    site: CompileLine | None = None


OnCall = Callable[[Unit, Any, Any], Any]
"""A function that is given a unit, `args` and `kwargs`, and makes the call."""


class _Depth(threading.local):
    is_inside = False


_depth = _Depth()


@contextmanager
def unobserved() -> Iterator[None]:
    """Let this thread's calls in the block go straight to their units."""
    before, _depth.is_inside = _depth.is_inside, True
    try:
        yield
    finally:
        _depth.is_inside = before


def outermost(plain: Any, observed: Callable[[Any, Any], Any]) -> Any:
    """Return `observed` in place of `plain`, but for calls from within a call that is observed."""

    def choose(*args: Any, **kwargs: Any) -> Any:
        if _depth.is_inside:
            return plain(*args, **kwargs)
        _depth.is_inside = True
        try:
            return observed(args, kwargs)
        finally:
            _depth.is_inside = False

    internals.get("leave untraced")(choose.__code__)
    return functools.wraps(plain)(choose)


def _module_called_by(function: Any) -> Any:
    """Return the module that a call of this runs, or None."""
    is_forward = getattr(function, "__name__", "") == "forward"  # which leaves out the hooks
    found = unwrapped(function)
    return found if isinstance(found, torch.nn.Module) and not is_forward else None


def _unit(function: Any, call: Any, site: CompileLine | None = None) -> Unit:
    module = _module_called_by(function)
    if module is not None:
        return Unit(type(module).__qualname__, module, call, site)
    return Unit(getattr(function, "__qualname__", type(function).__name__), function, call, site)


def _site(context: Any, function: Any) -> CompileLine:
    frame: Any = sys._getframe(1)
    while frame.f_back and origin_of(frame.f_code.co_filename) in ("torch", "regtool"):
        frame = frame.f_back
    target = "function"
    is_in_place = getattr(function, "__name__", "") == "_call_impl"
    if _module_called_by(function) is not None and not is_in_place:
        target = "module"
    elif isinstance(getattr(function, "__self__", None), torch.nn.Module):
        target = "method"
    is_fullgraph = any(vars(context).get(x) for x in ("fullgraph", "error_on_graph_break"))
    path = os.path.realpath(frame.f_code.co_filename)
    return CompileLine(path, frame.f_lineno, target, is_fullgraph)


def _observing(on_call: OnCall, unit: Unit) -> Any:
    observing = outermost(unit.call, functools.partial(on_call, unit))
    observing._torchdynamo_wrapper_id = id(observing)
    # Lightning unwraps a step once to read its parameters, so this must add no layer.
    observing.__wrapped__ = getattr(unit.call, "__wrapped__", unit.call)
    return observing


def _subclasses(kind: type) -> set[type]:
    return {kind}.union(*map(_subclasses, kind.__subclasses__()))


def _watch_uncompiled(on_call: OnCall, names: Collection[str]) -> Callable[[], None]:
    """Define the decorator `_regtool_unit` for functions, and return what finds the modules."""

    def watched(function: Any) -> Any:
        def observe(args: Any, kwargs: Any) -> Any:
            is_method = args and [*inspect.signature(function).parameters][:1] == ["self"]
            bound = types.MethodType(function, args[0]) if is_method else function
            return on_call(_unit(bound, bound), args[1:] if is_method else args, kwargs)

        return outermost(function, observe)

    def watch_modules() -> None:
        for kind in _subclasses(torch.nn.Module) if names else ():
            if kind.__qualname__ in names and "_call_impl" not in vars(kind):
                kind._call_impl = watched(internals.get("call a module"))  # type: ignore[attr-defined]

    vars(builtins)["_regtool_unit"] = watched
    return watch_modules


def intercept(on_call: OnCall, units: Collection[str] | None, uncompiled: Collection[str]) -> None:
    """Observe those units from now on, or all that is compiled where none are known yet.

    The units that are `uncompiled` have no wrapper of Dynamo's in this run.
    """
    watch_modules = _watch_uncompiled(on_call, uncompiled)

    set_compiler = internals.get("set the compiler")

    def observed(context: Any, function: Any, wrapped: Any, compiles: bool) -> Any:
        # Operators such as torch.cond compile their own arguments, also in eager.
        is_operator = "torch._higher_order_ops" in str(getattr(function, "__module__", ""))
        if not isinstance(wrapped, types.FunctionType) or wrapped is function or is_operator:
            return wrapped
        site = None
        if compiles:
            watch_modules()
            # Lightning wraps its steps later, in the context that the user's line made.
            site = vars(context).setdefault("_regtool_site", _site(context, function))
        unit = _unit(function, wrapped, site)
        is_wanted = compiles if units is None else unit.name in units
        return _observing(on_call, unit) if is_wanted else wrapped

    def observing_all(wrap: Any, *, compiles: bool) -> Any:
        def wrap_and_observe(context: Any, function: Any) -> Any:
            wrapped = wrap(context, function)
            compiler = set_compiler(None)  # inside a compiled call, this code would be traced
            try:
                return observed(context, function, wrapped, compiles)
            finally:
                set_compiler(compiler)

        internals.get("leave untraced")(wrap_and_observe.__code__)
        return wrap_and_observe

    internals.replace("wrap a function", functools.partial(observing_all, compiles=True))
    if units:
        internals.replace("leave a function out", functools.partial(observing_all, compiles=False))
