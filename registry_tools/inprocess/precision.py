"""The coarsest precision in which this process has computed so far."""

from __future__ import annotations

from typing import Any


def install() -> None:
    """Call it once `torch._dynamo` is imported."""


def note_call(function: Any, args: Any, kwargs: Any) -> None:
    """Call it before each call that is observed."""
