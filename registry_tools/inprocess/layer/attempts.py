"""Notes the writes that Python is about to be refused, since a program may swallow the error."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# For each audit event, the arguments that are a changed path and the folder that it is relative to.
_CHANGED: dict[str, list[tuple[int, int | None]]] = {
    "open": [(0, None)],
    "os.truncate": [(0, None)],
    "os.mkdir": [(0, 2)],
    "os.remove": [(0, 1)],
    "os.rmdir": [(0, 1)],
    "os.rename": [(0, 2), (1, 3)],
    "os.link": [(1, 3)],
    "os.symlink": [(1, 2)],
}


def changed_paths(event: str, arguments: Any) -> Iterator[str]:
    """Yield the real path of each file or folder that the audit event is about to change."""
    if event == "open" and not arguments[2] & _WRITING:
        return
    for name, folder in _CHANGED.get(event, ()):
        if not isinstance(arguments[name], int):
            descriptor = -1 if folder is None else arguments[folder]
            start = f"/proc/self/fd/{descriptor}" if descriptor >= 0 else ""
            path = os.path.realpath(os.path.join(start, os.fsdecode(arguments[name])))
            if not (event == "os.mkdir" and os.path.exists(path)):
                yield path


def install(log: str, allowed: list[str]) -> None:
    """Append to the file `log` each path to be changed outside the `allowed` folders."""
    prefixes = tuple(os.path.join(folder, "") for folder in allowed)

    def is_harmless(event: str, name: Any, path: str) -> bool:
        if event == "open" and os.fsdecode(name).startswith(("/dev/std", "/dev/fd/")):
            return True
        is_gone = event in ("os.remove", "os.rmdir") and not os.path.exists(path)
        return is_gone or os.path.join(path, "").startswith(prefixes)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _CHANGED:
            with suppress(OSError, ValueError):  # the call itself will say what is wrong
                for path in changed_paths(event, arguments):
                    if not is_harmless(event, arguments[0], path):
                        with open(log, "ab") as file:
                            file.write(os.fsencode(path) + b"\0")

    sys.addaudithook(audit)
