"""Tells whose code a file or a module is: the user's, a library's, Python's, torch's or ours.

Hooks ask from inside compiled calls. They pass a path, since Dynamo would trace a function that is
given a module's globals, where tensors may lie.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from typing import Any, Literal

from . import internals

Origin = Literal["user", "library", "python", "torch", "regtool"]

_OWN = os.path.join(os.path.dirname(__file__), "")
_OBSERVERS = tuple(os.path.join(_OWN, each, "") for each in ("watching", "trials", "drills"))
_PYTHON = (os.path.join(os.path.dirname(os.__file__), ""), "<frozen ")
_COMPILER = [os.path.join("", "torch", x, "") for x in ("_dynamo", "_inductor", "_functorch")]


def origin_of(path: str) -> Origin:
    """Return whose file this is, by its path as a frame or a module gives it."""
    if path.startswith(_OWN):
        return "regtool"
    if "torch" in sys.modules and path.startswith(internals.torch_folder()):
        return "torch"
    if is_installed(path):
        return "library"
    return "python" if path.startswith(_PYTHON) else "user"


def is_installed(path: str) -> bool:
    """Return whether the file lies in a folder that installers fill."""
    return f"site-packages{os.sep}" in path or f"dist-packages{os.sep}" in path


def is_compilers(path: str) -> bool:
    """Return whether the file is a part of Dynamo, AOTAutograd or Inductor."""
    return any(each in path for each in _COMPILER)


def is_observer(path: str) -> bool:
    """Return whether the file is one of ours that only observes the program.

    Those of `layer` and `worker` act for the program, so what they do counts as its doing.
    """
    return path.startswith(_OBSERVERS) or os.path.join(os.path.dirname(path), "") == _OWN


def is_users(namespace: Mapping[str, Any]) -> bool:
    """Return whether the module with these globals is the user's own, as the main script is."""
    package, path = str(namespace.get("__name__")).partition(".")[0], namespace.get("__file__")
    if package in ("torch", __name__.partition(".")[0]):
        return False
    if not path:
        return package not in sys.stdlib_module_names
    return package == "__main__" or origin_of(path) == "user"
