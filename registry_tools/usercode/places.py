"""Whose code a line is in. The path must mostly tell, since the log may be from another machine."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

from registry_tools.messages.model import Frame
from registry_tools.support.files import short_path

Origin = Literal["user", "library", "torch"]

_MAX_FOLDERS = 12
_INSTALLED = re.compile(
    r".*/(?:site-packages|dist-packages|[Ll]ib/python\d[\d.]*t?|Python\d+/Lib)/"
)
_INPROCESS = Path(__file__).resolve().parents[1] / "inprocess"
_VENDORED = re.compile(r".*(?:^|/)(?:_?vendor(?:ed)?|third_?party)/")
_TORCH_CHECKOUT = re.compile(r"(?:^|/)(torch/(?:_\w+|nn|optim|distributed|autograd|utils|fx)/.*)")


@lru_cache(maxsize=1024)
def _installed_in(folder: Path) -> frozenset[str]:
    """Return the packages that an installer has put into a folder, as `pip --target` does."""
    names: set[str] = set()
    with suppress(OSError, ValueError):
        for listing in folder.glob("*.dist-info/RECORD"):
            if listing.is_file():
                names.update(re.findall(r"(?m)^[^/,\n]+", listing.read_text("utf-8", "replace")))
    return frozenset(names)


def _inside_package(path: str) -> str | None:
    """Return the path from the top of its package, if the path alone shows it to be a library's."""
    path = path.replace("\\", "/")
    if installed := _INSTALLED.match(path):
        return path[installed.end() :]
    checkout = _TORCH_CHECKOUT.search(path)
    return checkout[1] if checkout else None


def library_path(path: str) -> str | None:
    """Return a library's file from the top of its package, and None for a file of the user's."""
    path = path.replace("\\", "/")
    if inner := _inside_package(path):
        return inner
    if "/transformers_modules/" in path:  # a model's own code, fetched from a hub
        return path[path.rindex("transformers_modules/") :]
    file = Path(path)
    for top in (file, *file.parents[:_MAX_FOLDERS]):
        if top.name in _installed_in(top.parent.absolute()):
            return file.relative_to(top.parent).as_posix()
    # Only below the working directory: a project of one's own may well lie in such a folder.
    below = short_path(path) if "\0" not in path else "/"
    vendored = not below.startswith("/") and _VENDORED.match(below)
    return below[vendored.end() :] if vendored else None


def origin_of(path: str) -> Origin:
    inner = library_path(path)
    if inner is None:
        return "library" if path.startswith("<frozen ") else "user"
    return "torch" if inner.startswith("torch/") else "library"


def is_own(path: str | Path) -> bool:
    """Tell whether a file is the user's and lies in the working directory, so may be written."""
    path = Path(path).resolve()
    is_here = path.is_relative_to(Path.cwd().resolve())
    return is_here and path.is_file() and origin_of(str(path)) == "user"


def is_changeable(path: str) -> bool:
    """Tell whether a file may be patched: the user's or a library's, not torch's or Python's."""
    is_pythons = "/lib/python" in path and "-packages" not in path
    is_library = origin_of(path) == "library" and not is_pythons
    return path.endswith(".py") and (is_library or is_own(path))


def is_the_users(path: str) -> bool:
    """Tell whether a file on a program's stack is the user's, and so not regtool's probe."""
    return origin_of(path) == "user" and _INPROCESS not in Path(path).parents


def last_own(stack: Sequence[Frame]) -> Frame | None:
    """Return the innermost frame of a stack that is in the user's code."""
    return next((x for x in reversed(stack) if origin_of(x.path) == "user"), None)


def portable_path(path: str) -> str:
    """Return a name that holds on any machine: from the package or working directory, or bare."""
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
    """Return the path for a report, shortened only where it still leads to the file."""
    if path.startswith(str(Path.cwd())) and not _INSTALLED.match(path) and "\0" not in path:
        return short_path(path)
    return portable_path(path) if origin_of(path) != "user" else path


def split_place(place: str) -> tuple[str, int]:
    """Return the path and the line of a place that is written as `train.py:7`."""
    path, _, line = place.rpartition(":")
    return path, int(line)
