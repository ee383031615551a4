"""Whose code a line is in. The path must mostly tell, since the log may be from another machine."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

from registry_tools.support.files import short_path

Origin = Literal["user", "library", "torch"]

_MAX_FOLDERS = 12
_INSTALLED = re.compile(
    r".*/(?:site-packages|dist-packages|[Ll]ib/python\d[\d.]*t?|Python\d+/Lib)/"
)
_VENDORED = re.compile(r".*(?:^|/)(?:_?vendor(?:ed)?|third_?party)/")
_TORCH_CHECKOUT = re.compile(r"(?:^|/)(torch/(?:_\w+|nn|optim|distributed|autograd|utils|fx)/.*)")


@lru_cache(maxsize=1024)
def _installed_in(folder: Path) -> frozenset[str]:
    """The packages that an installer has put into a folder, as `pip install --target` does."""
    names: set[str] = set()
    with suppress(OSError, ValueError):
        for listing in folder.glob("*.dist-info/RECORD"):
            if listing.is_file():
                names.update(re.findall(r"(?m)^[^/,\n]+", listing.read_text("utf-8", "replace")))
    return frozenset(names)


def _inside_package(path: str) -> str | None:
    """The path from the top of its package, where that is no package of the user's."""
    path = path.replace("\\", "/")
    if installed := _INSTALLED.match(path):
        return path[installed.end() :]
    checkout = _TORCH_CHECKOUT.search(path)
    return checkout[1] if checkout else None


def library_path(path: str) -> str | None:
    """As `_inside_package`, and also for a library that lies somewhere on PYTHONPATH."""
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
    if path.startswith(str(Path.cwd())) and not _INSTALLED.match(path) and "\0" not in path:
        return short_path(path)
    return portable_path(path) if origin_of(path) != "user" else path
