"""The coarsest precision in which this process has computed so far.

A dtype does not tell it: under autocast a float32 loss holds only bfloat16's precision, and so do
the weights that are trained on it, and all that is computed from those.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Any

import torch

from .. import internals
from .reaching import leaves

_FINEST_FIRST = ("float64", "float32", "float16", "bfloat16")
_TF32 = "float16"  # both have ten bits after the point
_PARTS_OF_COMPLEX = {"complex128": "float64", "complex64": "float32", "complex32": "float16"}

_seen: set[str] = set()
_functions: set[int] = set()


def _name(dtype: Any) -> str:
    name = str(dtype).removeprefix("torch.")
    return "bfloat16" if name.startswith("float8") else _PARTS_OF_COMPLEX.get(name, name)


def of(dtype: Any = None) -> str:
    """Return the precision that a value of this floating dtype holds. A Python float has none."""
    own = _name(dtype or (torch.float64 if _seen else torch.get_default_dtype()))
    return max({own, *_seen} & {*_FINEST_FIRST}, key=_FINEST_FIRST.index, default=own)


def _note_tensors(values: Iterable[Any]) -> None:
    for each in values:
        # A scalar, such as Adam's count of steps, does not lower the dtype of what it meets.
        if isinstance(each, torch.Tensor) and each.dim() and _name(each.dtype) in _FINEST_FIRST:
            _seen.add(_name(each.dtype))
            if each.dtype == torch.float32 and (lowered := _lowered(each)):
                _seen.add(lowered)


def _lowered(tensor: Any) -> str | None:
    """Return the coarser precision in which the device may multiply this float32 tensor."""
    try:
        products = torch.get_float32_matmul_precision()
        convolutions = torch.backends.cudnn.allow_tf32
    except RuntimeError:  # the program has used `fp32_precision`, which these cannot read
        products, convolutions = "high", True
    if products == "medium":
        return "bfloat16"
    is_kernel = isinstance(tensor, torch.nn.Parameter) and tensor.dim() > 2
    is_tf32 = products == "high" or (convolutions and is_kernel)
    return _TF32 if tensor.is_cuda and is_tf32 else None


def _note_autocast() -> None:
    for device in ("cpu", "cuda", "xpu", "mps"):
        if torch.is_autocast_enabled(device):
            _seen.add(_name(torch.get_autocast_dtype(device)))


def note_call(function: Any, args: Any, kwargs: Any) -> None:
    """Note the precisions that a call starts with. Do so before each call that is observed."""
    _note_autocast()
    _note_tensors([*args, *kwargs.values()])
    if id(function) not in _functions:
        _functions.add(id(function))
        _note_tensors(leaves({"function": function, "args": args, "kwargs": kwargs}).values())


@functools.cache
def install() -> None:
    """Start noting the precisions inside calls too. `torch._dynamo` must have been imported."""
    enter, hand_over = torch.autocast.__enter__, internals.get("hand to the backend")

    def enter_and_note(context: Any) -> Any:
        entered = enter(context)
        if not torch.compiler.is_dynamo_compiling():
            _note_autocast()
        return entered

    def note_and_hand_over(output: Any, graph: Any, *args: Any, **kwargs: Any) -> Any:
        _note_tensors(node.meta.get("example_value") for node in graph.graph.nodes)
        return hand_over(output, graph, *args, **kwargs)

    for function in (enter_and_note, _note_autocast, _name):
        internals.get("leave untraced")(function.__code__)
    torch.autocast.__enter__ = enter_and_note
    internals.replace("hand to the backend", lambda _: note_and_hand_over)
