"""Reads from an overlay's upper folder what a run changed."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_Changes = Iterator[tuple[Path, Path | None]]


def changes_in(upper: Path, path: Path) -> _Changes:
    """Yield each changed file or link of the overlay at `path`, with its new one or None."""

    def compare(written: Path | None, lower: Path | None, real: Path) -> _Changes:
        # `lower` is the real folder that shows through here: another one, after a rename.
        in_upper = _names(written)
        in_lower, in_real = (set(), set()) if lower == real else (_names(lower), _names(real))
        for name in sorted(in_upper | in_lower | in_real):
            old, below = real / name, lower and lower / name
            new = written / name if written and name in in_upper else None
            shown = new or (below if name in in_lower else None)
            if shown and _is_file(shown):
                yield old, shown
            elif _is_file(old):
                yield old, None
            if shown and _is_folder(shown):
                yield from compare(new, _lower_of(new, lower, path) if new else below, old)
            elif _is_folder(old):
                yield from compare(None, None, old)

    return compare(upper, path, path)


def _lower_of(folder: Path, parents_lower: Path | None, top: Path) -> Path | None:
    if _mark(folder, "opaque") == "y":
        return None
    origin = _mark(folder, "redirect") or folder.name
    if origin.startswith("/"):
        return top / origin[1:]
    return parents_lower and parents_lower / origin


def _mark(folder: Path, name: str) -> str:
    for family in ("trusted", "user"):
        with suppress(OSError):
            return os.fsdecode(os.getxattr(folder, f"{family}.overlay.{name}"))
    return ""


def _names(folder: Path | None) -> set[str]:
    with suppress(OSError):
        if folder and _is_folder(folder):
            return set(os.listdir(folder))
    return set()


def _kind(path: Path) -> int | None:
    # A real path that leads through a link is another file's, which the run has not touched.
    with suppress(OSError):
        if os.path.realpath(path.parent) == str(path.parent):
            return stat.S_IFMT(path.lstat().st_mode)
    return None


def _is_file(path: Path) -> bool:
    """Return whether it is a file or a link. The mark of a deleted file is a device."""
    return _kind(path) in (stat.S_IFREG, stat.S_IFLNK)


def _is_folder(path: Path) -> bool:
    return _kind(path) == stat.S_IFDIR
