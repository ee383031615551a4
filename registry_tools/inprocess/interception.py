"""Stands between a program and its compiled functions."""

from __future__ import annotations

import functools
import threading
import types
from collections.abc import Callable
from typing import Any

from . import internals

OnCall = Callable[[Any, Any, Any, Any], Any]
"""It is given the plain function, the compiled one, `args` and `kwargs`, and makes the call."""


class _Depth(threading.local):
    is_inside = False


_depth = _Depth()


def outermost(plain: Any, observed: Callable[[Any, Any], Any]) -> Any:
    """`observed` in place of `plain`, but for calls from within a call that is observed."""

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


def intercept(on_call: OnCall) -> None:
    """For all that is compiled from now on."""
    wrap = internals.get("wrap a function")

    def wrap_and_observe(context: Any, function: Any) -> Any:
        compiled = wrap(context, function)
        # Operators such as torch.cond compile their own arguments, also in eager.
        is_operator = "torch._higher_order_ops" in str(getattr(function, "__module__", ""))
        if not isinstance(compiled, types.FunctionType) or compiled is function or is_operator:
            return compiled
        observing = outermost(compiled, functools.partial(on_call, function, compiled))
        observing._torchdynamo_wrapper_id = id(observing)
        # Lightning unwraps a step once to read its parameters, so this must add no layer.
        observing.__wrapped__ = getattr(compiled, "__wrapped__", compiled)
        return observing

    internals.get("leave untraced")(wrap_and_observe.__code__)
    internals.replace("wrap a function", lambda _: wrap_and_observe)
