"""Changing how a script's own `torch.compile` compiles."""

from __future__ import annotations

import functools
import sys
import types
from typing import Any

import torch

from .. import internals

inlined: dict[Any, types.CodeType] = {}
"""The code of the caller that each compiled function was given."""


def _caller_of(target: Any) -> Any:
    def call(*args: Any, **kwargs: Any) -> Any:
        return target(*args, **kwargs)

    # Dynamo keeps its graphs, and the sizes that it has seen, by the code.
    own = call.__code__.replace(co_name=f"caller_{len(inlined)}")
    call.__code__ = inlined.setdefault(getattr(target, "__code__", type(target)), own)
    return call


def change(*, inline: bool = False, **changes: Any) -> None:
    """Override options where the script calls `torch.compile`, but not where torch itself does.

    With `inline`, what is compiled is a function that calls the script's.
    """
    compile_as_asked = torch.compile

    def compile_inlined(model: Any = None, **options: Any) -> Any:
        if model is None:
            return functools.partial(compile_inlined, **options)
        compiled = compile_as_asked(_caller_of(model), **options)
        if not isinstance(model, torch.nn.Module):
            return compiled
        wrapper = compile_as_asked(model, **options)
        wrapper.forward = compiled
        return wrapper

    @functools.wraps(compile_as_asked)
    def compile_changed(*args: Any, **options: Any) -> Any:
        caller = sys._getframe(1).f_code
        if caller.co_filename.startswith(internals.torch_folder()) and caller.co_name != "compile":
            return compile_as_asked(*args, **options)
        return (compile_inlined if inline else compile_as_asked)(*args, **options | changes)

    torch.compile = compile_changed
