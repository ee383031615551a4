"""Looking a dotted `torch.*` name up in the torch that runs."""

from __future__ import annotations

import difflib
import importlib
import types
from typing import Any

import torch

_MISSING = object()
# Where Dynamo's hints point, and so where a misplaced name is most likely to be.
_LIKELY_HOMES = ("torch._dynamo.config", "torch._dynamo", "torch.compiler", "torch._C", "torch")


def _child(owner: Any, name: str) -> Any:
    try:
        return getattr(owner, name)
    except Exception:
        if not isinstance(owner, types.ModuleType) or name.startswith("__"):
            return _MISSING
    try:
        return importlib.import_module(f"{owner.__name__}.{name}")
    except Exception:
        return _MISSING


def _resolve(parts: list[str]) -> tuple[Any, int]:
    """Return the deepest object on the way that exists, and how many parts lead to it."""
    owner: Any = torch
    for depth, part in enumerate(parts[1:], 1):
        child = _child(owner, part)
        if child is _MISSING:
            return owner, depth
        owner = child
    return owner, len(parts)


def _exists(name: str) -> bool:
    parts = name.split(".")
    return _resolve(parts)[1] == len(parts)


def nearest_name(name: str) -> str | None:
    """Return the name where it exists, else the most similar real one, if any is similar."""
    parts = name.split(".")
    owner, depth = _resolve(parts)
    if depth == len(parts):
        return name
    home, rest = ".".join(parts[:depth]), parts[depth:]
    members = [member for member in dir(owner) if not member.startswith("__")]
    guesses = [[home, "config", *rest]]
    guesses += [
        [home, close, *rest[1:]]
        for close in difflib.get_close_matches(rest[0], members, cutoff=0.8)
    ]
    guesses += [[likely, parts[-1]] for likely in _LIKELY_HOMES]
    guesses += [[home, close, *rest[1:]] for close in difflib.get_close_matches(rest[0], members)]
    return next(filter(_exists, map(".".join, guesses)), None)
