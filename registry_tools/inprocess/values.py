"""The tensors and numbers that can be reached from a value, and a summary of each."""

from __future__ import annotations

import enum
import functools
import hashlib
import re
import sys
import sysconfig
import types
import weakref
from collections import deque
from collections.abc import Iterator, Mapping, Set
from typing import Any

import torch

_LONGEST_TEXT = 200
_MAX_LEAVES = 20_000
_MAX_DEPTH = 16
_INSTALLED = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
MODULE_PARTS = ("_parameters", "_buffers", "_modules")
_PLAIN = (bool, int, float, complex, str, bytes, enum.Enum, type(None))


class _Closed(str):
    """An object whose parts could not be listed, and why."""


def leaves(roots: Mapping[str, Any]) -> dict[str, Any]:
    """Each under a path such as `model.layers.0.weight`, which is the same in every run."""
    return reachable(roots)[0]


def reachable(roots: Mapping[str, Any]) -> tuple[dict[str, Any], list[Any]]:
    """The leaves, and the objects that hold them."""
    found: dict[str, Any] = {}
    seen: dict[int, Any] = {}
    waiting = deque((path, value, 0) for path, value in roots.items())
    while waiting and len(found) < _MAX_LEAVES:
        path, value, depth = waiting.popleft()
        try:
            if isinstance(value, (torch.Tensor, *_PLAIN)) or _is_array(value):
                found[path] = value
            elif id(value) not in seen and depth < _MAX_DEPTH:
                if not isinstance(value, tuple):  # equal ones may or may not be one object
                    seen[id(value)] = value
                for step, part in _parts(value):
                    inner = step if step.startswith("global ") else path + step
                    waiting.append((inner, part, depth + 1))
        except ReferenceError:  # a weak proxy of what is gone
            continue
        except Exception as error:  # looking at an object must not end the program
            found[path] = _Closed(f"{type(value).__name__}: {type(error).__name__}")
    return found, list(seen.values())


def _is_array(value: Any) -> bool:
    return type(value).__module__ == "numpy" and hasattr(value, "tolist")


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        for number, (key, item) in zip(range(_MAX_LEAVES), list(value.items()), strict=False):
            yield f"[{key if isinstance(key, _PLAIN) else number!r}]", item
    elif isinstance(value, (list, tuple, deque)):
        for number, item in zip(range(_MAX_LEAVES), list(value), strict=False):
            yield f"[{number}]", item
    elif isinstance(value, types.MethodType):
        yield from ((".self", value.__self__), (".function", value.__func__))
    elif isinstance(value, weakref.ref):  # a scheduler's `optimizer.step` holds its optimizer so
        yield "()", value()
    elif isinstance(value, functools.partial):
        yield from ((".func", value.func), (".args", value.args), (".keywords", value.keywords))
    elif isinstance(value, types.FunctionType):
        yield from _used_by(value)
    elif isinstance(value, torch.nn.Module):
        for name, item in vars(value).items():
            if name in MODULE_PARTS:
                yield from ((f".{key}", each) for key, each in item.items())
            elif "hook" not in name and not callable(item):
                yield f".{name}", item
        yield ".forward", value.__class__.forward  # not `type`: it may be a weak proxy
    elif _is_data(value):
        slots = [name for name in getattr(type(value), "__slots__", ()) if hasattr(value, name)]
        yield from ((f".{name}", item) for name, item in getattr(value, "__dict__", {}).items())
        yield from ((f".{name}", getattr(value, name)) for name in slots)


def _is_data(value: Any) -> bool:
    """Loggers, files and the like hold the state of the whole process, and not results."""
    package = type(value).__module__.partition(".")[0]
    is_foreign = package in sys.stdlib_module_names and package not in ("types", "argparse")
    return not (is_foreign or isinstance(value, type) or "_dynamo" in type(value).__module__)


def _used_by(function: types.FunctionType) -> Iterator[tuple[str, Any]]:
    code = function.__code__
    is_dynamos = "_dynamo" in code.co_filename and not code.co_filename.endswith(
        "external_utils.py"
    )
    if is_dynamos or function.__globals__.get("__package__") == __package__:
        # A compiled function's wrapper holds the compiler's counts, which every remedy changes.
        if inner := getattr(function, "_torchdynamo_orig_callable", None):
            yield ".compiled", inner
        return
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        try:
            yield f".{name}", cell.cell_contents
        except ValueError:  # not assigned yet
            continue
    if not code.co_filename.startswith(_INSTALLED):
        for name in sorted(_names_in(code) & function.__globals__.keys()):
            yield f"global {name}", function.__globals__[name]


def _names_in(code: types.CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, types.CodeType))
    return set(code.co_names).union(*inner)


def outline(path: str, value: Any, most: int, depth: int = 0) -> dict[str, dict[str, Any]]:
    """The summary of each leaf of a result, and the type of all that holds them, by path."""
    if isinstance(value, torch.Tensor):
        found = summary(value, most)
        parts = value.unbind() if value.is_nested else ()
        place = f"on {value.device.type}" + "".join(f" {list(each.shape)}" for each in parts)
        return {path: found, f"{path}.device": {"kind": "device", "text": place}}
    if isinstance(value, _PLAIN) or _is_array(value):
        return {path: summary(value, most)}
    if isinstance(value, (type, types.FunctionType, types.ModuleType)):
        return {path: {"kind": "definition", "text": value.__name__}}
    if depth >= _MAX_DEPTH:
        raise ValueError(f"nested over {_MAX_DEPTH} deep")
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
    elif not (parts := [*_parts(value)] if _is_data(value) else []):
        return {path: {"kind": kind, "text": _without_address(value)}}
    inner = (outline(path + step, part, most, depth + 1) for step, part in parts)
    return {path: {"kind": kind}} | {key: each for found in inner for key, each in found.items()}


def _without_address(value: Any) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))


def summary(value: Any, most: int = 512) -> dict[str, Any]:
    """`kind` and `text` have to match exactly, and `numbers` within the tolerance of `dtype`.

    A tensor of over `most` elements is reduced to fewer numbers than that.
    """
    if isinstance(value, _Closed):
        return {"kind": "closed", "text": value}
    try:
        if isinstance(value, torch.Tensor):
            return _of_tensor(value, most)
        if _is_array(value) and value.dtype.kind in "biufc":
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
