"""Whose code a line is in, told from its path alone, since the log may be from another machine."""

import re
from pathlib import Path
from typing import Literal

Origin = Literal["user", "library", "torch"]

_INSTALLED = re.compile(
    r".*/(?:site-packages|dist-packages|[Ll]ib/python\d[\d.]*t?|Python\d+/Lib)/"
)
_TORCH_CHECKOUT = re.compile(r"(?:^|/)(torch/(?:_\w+|nn|optim|distributed|autograd|utils|fx)/.*)")


def _inside_package(path: str) -> str | None:
    """The path from the top of its package, where that is no package of the user's."""
    path = path.replace("\\", "/")
    if installed := _INSTALLED.match(path):
        return path[installed.end() :]
    checkout = _TORCH_CHECKOUT.search(path)
    return checkout[1] if checkout else None


def origin_of(path: str) -> Origin:
    inner = _inside_package(path)
    if inner is None:
        return "library" if path.startswith("<frozen ") else "user"
    return "torch" if inner.startswith("torch/") else "library"


def portable_path(path: str) -> str:
    """The same on every machine: from the package, from the working directory, or the bare name."""
    if inner := _inside_package(path):
        return inner
    local = Path(path.replace("\\", "/"))
    if not local.is_absolute() and ":" not in path:
        return local.as_posix()
    here = Path.cwd()
    for candidate in (local, local.resolve() if "\0" not in path else local):
        if candidate.is_relative_to(here):
            return candidate.relative_to(here).as_posix()
    return local.name


def display_path(path: str) -> str:
    """Shortened only where the result still leads to the file."""
    is_here = path.startswith(str(Path.cwd()))
    return portable_path(path) if is_here or origin_of(path) != "user" else path
