"""Which of torch's functions this process executes, or has Dynamo inline."""

from __future__ import annotations

import cProfile
import functools
import os
import sys
from types import CodeType
from typing import Any

from .. import internals

VARIABLE = "REGTOOL_WATCH_FUNCTIONS"

# A profiler in C: Dynamo would try to compile one that is written in Python.
_profile: cProfile.Profile | None = None
_inlined: list[CodeType] = []
by_warm_up: dict[str, list[int]] = {}


def start() -> None:
    global _profile
    if os.environ.get(VARIABLE):
        _profile = cProfile.Profile(subcalls=False, builtins=False)
        _profile.enable()


def watch_inlining() -> None:
    if _profile is None:
        return
    initialise = internals.get("start tracing")

    @functools.wraps(initialise)
    def noting_the_code(self: Any, *args: Any, **options: Any) -> None:
        initialise(self, *args, **options)
        _inlined.append(self.f_code)

    internals.replace("start tracing", lambda _: noting_the_code)


def stop(torch_folder: str) -> dict[str, list[int]] | None:
    """The first lines of the functions, by file. None where they were not all seen."""
    running: object = sys.getprofile()
    if _profile is None or (sys.version_info < (3, 12) and running is not _profile):
        return None
    _profile.disable()
    found: dict[str, set[int]] = {}
    for code in (*(entry.code for entry in _profile.getstats()), *_inlined):
        if isinstance(code, CodeType) and code.co_filename.startswith(torch_folder):
            path = code.co_filename[len(torch_folder) :].replace(os.sep, "/")
            found.setdefault(path, set()).add(code.co_firstlineno)
    _inlined.clear()
    return {path: sorted(lines) for path, lines in found.items()}
