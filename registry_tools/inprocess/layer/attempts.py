"""Notes the writes that Python is about to be refused, since a program may swallow the error."""

from __future__ import annotations

import os
import sys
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


def install(log: str, allowed: list[str]) -> None:
    prefixes = tuple(os.path.join(folder, "") for folder in allowed)

    def note(event: str, name: Any, folder: int) -> None:
        start = f"/proc/self/fd/{folder}" if folder >= 0 else ""
        path = os.path.realpath(os.path.join(start, os.fsdecode(name)))
        if os.path.join(path, "").startswith(prefixes) or (event == "open" and is_stream(name)):
            return
        # To make what is there, or to remove what is not, changes nothing anyway.
        if os.path.exists(path) and event == "os.mkdir":
            return
        if not os.path.exists(path) and event in ("os.remove", "os.rmdir"):
            return
        with open(log, "ab") as file:
            file.write(os.fsencode(path) + b"\0")

    def is_stream(name: Any) -> bool:
        return os.fsdecode(name).startswith(("/dev/std", "/dev/fd/"))

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _CHANGED or (event == "open" and not arguments[2] & _WRITING):
            return
        for name, folder in _CHANGED[event]:
            if not isinstance(arguments[name], int):
                try:
                    note(event, arguments[name], -1 if folder is None else arguments[folder])
                except (OSError, ValueError):  # the call itself will say what is wrong
                    return

    sys.addaudithook(audit)
