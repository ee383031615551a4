"""A summary of a value, by which two runs are compared."""

from __future__ import annotations

import hashlib
import re
import types
from collections import deque
from collections.abc import Iterator, Mapping, Set
from typing import Any

import torch

from . import precision
from .reaching import MAX_DEPTH, PLAIN, Closed, is_array, is_data, parts_of

_LONGEST_TEXT = 200
_LONGEST_PIECE = 2**20


def outline(path: str, value: Any, most: int, depth: int = 0) -> dict[str, dict[str, Any]]:
    """Return the summary of each leaf of a result, and the type of what holds them, by path."""
    if isinstance(value, torch.Tensor):
        found = summary(value, most)
        parts = value.unbind() if value.is_nested else ()
        place = f"on {value.device.type}" + "".join(f" {list(each.shape)}" for each in parts)
        return {path: found, f"{path}.device": {"kind": "device", "text": place}}
    if isinstance(value, PLAIN) or is_array(value):
        return {path: summary(value, most)}
    if isinstance(value, (type, types.FunctionType, types.ModuleType)):
        return {path: {"kind": "definition", "text": value.__name__}}
    if depth >= MAX_DEPTH:
        raise ValueError(f"nested over {MAX_DEPTH} deep")
    kind = type(value).__name__
    if isinstance(value, torch.nn.Module):
        value = value.state_dict()
    elif isinstance(value, Set):
        value = sorted(value, key=repr)
    if isinstance(value, Mapping):
        value = {_without_address(key): item for key, item in value.items()}
        parts = [(f"[{key}]", item) for key, item in value.items()]
    elif isinstance(value, (list, tuple, deque)):
        parts = [(f"[{number}]", item) for number, item in enumerate(value)]
    elif not (parts := [*parts_of(value)] if is_data(value) else []):
        return {path: {"kind": kind, "text": _without_address(value)}}
    inner = (outline(path + step, part, most, depth + 1) for step, part in parts)
    return {path: {"kind": kind}} | {key: each for found in inner for key, each in found.items()}


def _without_address(value: Any) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))


def summary(value: Any, most: int = 512) -> dict[str, Any]:
    """Return the facts by which a value is compared.

    `kind` and `text` have to match exactly, and `numbers` within the tolerance of `precision`.
    A tensor of over `most` elements is reduced to fewer numbers than that, a piece at a time.
    """
    if isinstance(value, Closed):
        return {"kind": "closed", "text": value}
    try:
        if isinstance(value, torch.Tensor):
            return _of_tensor(value, most)
        if is_array(value) and value.dtype.kind in "biufc":
            return _of_tensor(torch.tensor(value.copy()), most) | {"kind": f"array {value.shape}"}
        if isinstance(value, float):
            return {
                "kind": "float",
                "dtype": "float64",
                "numbers": [value],
                "precision": precision.of(),
            }
        text = repr(value)
        if len(text) > _LONGEST_TEXT:
            text = f"{text[:_LONGEST_TEXT]}... {hashlib.sha256(ascii(text).encode()).hexdigest()}"
        return {"kind": type(value).__name__, "text": text}
    except Exception as error:
        return {"kind": "unreadable", "text": f"{type(value).__name__}: {type(error).__name__}"}


def _of_tensor(tensor: Any, most: int) -> dict[str, Any]:
    plain = tensor.detach()
    plain = plain.to_local() if hasattr(plain, "to_local") else plain
    if plain.is_nested:
        plain = torch.cat([each.cpu().flatten() for each in plain.unbind()])
    dtype = str(plain.dtype).removeprefix("torch.")
    facts: dict[str, Any] = {"kind": f"{dtype} tensor {list(plain.shape)}", "dtype": dtype}
    if plain.is_meta:
        return facts
    if plain.is_quantized or plain.layout != torch.strided:
        plain = plain.cpu().dequantize() if plain.is_quantized else plain.cpu().to_dense()
    elif plain.is_floating_point() or plain.is_complex():
        facts["precision"] = precision.of(plain.dtype)
        facts["is_weight"] = isinstance(tensor, torch.nn.Parameter)
    count = plain.numel() * (2 if plain.is_complex() else 1)
    if count <= most:
        return facts | {"numbers": [x for piece in _pieces(plain) for x in piece.tolist()]}
    if plain.is_floating_point() or plain.is_complex():
        return facts | {"numbers": _samples_and_sums(_pieces(plain), count, most // 4)}
    hashed = hashlib.sha256()
    for piece in _pieces(plain):
        hashed.update(bytes(piece.contiguous().view(torch.uint8).tolist()))
    return facts | {"text": hashed.hexdigest()[:16]}


def _pieces(tensor: Any) -> Iterator[Any]:
    """Yield the tensor's real numbers in order, in pieces: a device may have no room for a copy."""
    if tensor.numel() <= _LONGEST_PIECE:
        yield (
            torch.view_as_real(tensor.resolve_conj()) if tensor.is_complex() else tensor
        ).flatten()
    elif len(tensor) == 1:
        yield from _pieces(tensor[0])
    else:
        for part in tensor.split(max(1, _LONGEST_PIECE * len(tensor) // tensor.numel())):
            yield from _pieces(part)


def _samples_and_sums(pieces: Iterator[Any], count: int, rows: int) -> list[float]:
    """Return some of the elements, and sums of all of them.

    Every element counts in some sum. Alternating signs show errors that would cancel.
    """
    stride = count // rows | 1  # an even one tends to stay in one column
    samples: list[float] = []
    sums = torch.zeros(rows, 2, dtype=torch.float64, device="cpu")
    passed = 0
    for piece in pieces:
        samples += piece[-passed % stride :: stride].tolist()
        passed += len(piece)
        wide = piece if piece.dtype == torch.float64 else piece.float()
        padded = torch.nn.functional.pad(wide, (0, -len(piece) % (2 * rows)))
        sums += padded.view(rows, -1, 2).sum(1).cpu()
    even, odd = sums.div((count / rows) ** 0.5).unbind(1)
    return [*samples, *(even + odd).tolist(), *(even - odd).tolist()]
