"""A script's `result` as plain JSON, so that regtool can compare two of them with no torch."""

from __future__ import annotations

import dataclasses
import enum
import hashlib
import re
import types
from collections import deque
from collections.abc import Mapping, Set
from typing import Any

import torch

# Past this a tensor is kept as a hash, and so has to match exactly.
_MAX_ELEMENTS = 1_000_000
_MAX_DEPTH = 30


def snapshot(value: Any) -> dict[str, Any]:
    try:
        return _snapshot(value, 0)
    except Exception as error:
        return {"kind": "unreadable", "value": f"{type(error).__name__}: {error}"}


def _snapshot(value: Any, depth: int) -> dict[str, Any]:
    if depth > _MAX_DEPTH:
        raise ValueError(f"nested over {_MAX_DEPTH} deep")

    def container(items: Any) -> dict[str, Any]:
        inner = {str(key): _snapshot(item, depth + 1) for key, item in items}
        return {"kind": type(value).__name__, "items": inner}

    if isinstance(value, torch.Tensor):
        if value.is_nested:
            return container(enumerate(value.unbind()))
        return _tensor(value)
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        if value.dtype.kind in "biufc" and value.ndim:
            return {**_tensor(torch.tensor(value.copy())), "kind": "ndarray"}
        return _snapshot(value.tolist(), depth + 1)
    if isinstance(value, enum.Enum):
        return {"kind": type(value).__name__, "value": value.name}
    if isinstance(value, float):
        return {"kind": "float", "dtype": "float32", "values": [value]}
    if isinstance(value, torch.nn.Module):
        return container(value.state_dict().items())
    if isinstance(value, Mapping):
        return container((repr(key), item) for key, item in value.items())
    if isinstance(value, Set):
        return container(enumerate(sorted(value, key=repr)))
    if isinstance(value, (list, tuple, deque)):
        return container(enumerate(value))
    if isinstance(value, (type, types.FunctionType, types.ModuleType)):
        return {"kind": "definition", "value": value.__name__}
    if dataclasses.is_dataclass(value):
        return container((f.name, getattr(value, f.name)) for f in dataclasses.fields(value))
    slots = [name for name in getattr(type(value), "__slots__", ()) if hasattr(value, name)]
    if fields := {
        **getattr(value, "__dict__", {}),
        **{name: getattr(value, name) for name in slots},
    }:
        return container(fields.items())
    return {"kind": type(value).__name__, "value": re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))}


def _tensor(tensor: torch.Tensor) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "kind": f"{tensor.device.type} tensor",
        "dtype": str(tensor.dtype).replace("torch.", ""),
        "shape": list(tensor.shape),
    }
    if tensor.is_meta:
        return facts
    plain = tensor.full_tensor() if hasattr(tensor, "full_tensor") else tensor
    plain = plain.detach()
    if plain.is_quantized:
        plain = plain.dequantize()
    if plain.layout != torch.strided:
        plain = plain.to_dense()
    if plain.is_complex():
        plain = torch.view_as_real(plain.resolve_conj())
    flat = plain.cpu().flatten()
    if flat.numel() <= _MAX_ELEMENTS:
        return {**facts, "values": flat.tolist()}
    hashed = hashlib.sha256()
    for chunk in flat.contiguous().view(torch.uint8).split(_MAX_ELEMENTS):
        hashed.update(bytes(chunk.tolist()))
    return {**facts, "value": hashed.hexdigest()}
