"""A summary of a value, by which two runs are compared."""

from __future__ import annotations

import hashlib
import re
import types
from collections import deque
from collections.abc import Mapping, Set
from typing import Any

import torch

from .reaching import MAX_DEPTH, PLAIN, Closed, is_array, is_data, parts_of

_LONGEST_TEXT = 200


def outline(path: str, value: Any, most: int, depth: int = 0) -> dict[str, dict[str, Any]]:
    """The summary of each leaf of a result, and the type of all that holds them, by path."""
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
    """`kind` and `text` have to match exactly, and `numbers` within the tolerance of `dtype`.

    A tensor of over `most` elements is reduced to fewer numbers than that.
    """
    if isinstance(value, Closed):
        return {"kind": "closed", "text": value}
    try:
        if isinstance(value, torch.Tensor):
            return _of_tensor(value, most)
        if is_array(value) and value.dtype.kind in "biufc":
            return _of_tensor(torch.tensor(value.copy()), most) | {"kind": f"array {value.shape}"}
        if isinstance(value, float):
            return {"kind": "float", "dtype": "float32", "numbers": [value]}
        text = repr(value)
        if len(text) > _LONGEST_TEXT:
            text = f"{text[:_LONGEST_TEXT]}... {hashlib.sha256(ascii(text).encode()).hexdigest()}"
        return {"kind": type(value).__name__, "text": text}
    except Exception as error:
        return {"kind": "unreadable", "text": f"{type(value).__name__}: {type(error).__name__}"}


def _of_tensor(tensor: Any, most: int) -> dict[str, Any]:
    plain = tensor.detach()
    plain = plain.to_local() if hasattr(plain, "to_local") else plain
    plain = torch.cat([each.flatten() for each in plain.unbind()]) if plain.is_nested else plain
    dtype = str(plain.dtype).removeprefix("torch.")
    facts = {"kind": f"{dtype} tensor {list(plain.shape)}", "dtype": dtype}
    if plain.is_meta:
        return facts
    plain = plain.dequantize() if plain.is_quantized else plain.to_dense()
    flat = (torch.view_as_real(plain.resolve_conj()) if plain.is_complex() else plain).flatten()
    if flat.numel() <= most:
        return facts | {"numbers": flat.tolist()}
    if not flat.is_floating_point():
        hashed = hashlib.sha256()
        for chunk in flat.contiguous().view(torch.uint8).split(1 << 20):
            hashed.update(bytes(chunk.tolist()))
        return facts | {"text": hashed.hexdigest()[:16]}
    # Every element counts in some sum. Alternating signs show errors that would cancel.
    rows = most // 4
    width = -(-flat.numel() // (2 * rows))
    padded = torch.nn.functional.pad(flat.float(), (0, 2 * rows * width - flat.numel()))
    even, odd = padded.view(rows, width, 2).sum(1).div((2 * width) ** 0.5).unbind(1)
    samples = flat[:: flat.numel() // rows].tolist()
    return facts | {"numbers": samples + (even + odd).tolist() + (even - odd).tolist()}
