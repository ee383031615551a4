"""Telling that a file is as it was without reading it."""

import os
import struct
import time
from contextlib import suppress
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from typing import Any

from registry_tools.support.cache import Cache

# A file system's clock may be this coarse, so that a second edit leaves the times as they were.
SETTLING_NANOSECONDS = 2 * 10**9


class Stamps:
    """A short note for each file, such as its checksum, that holds until the file changes."""

    def __init__(self, key: str, *, enabled: bool) -> None:
        # On Windows `st_ctime` is the time of creation.
        enabled = enabled and os.name == "posix"
        self._key, self._cache = key, Cache(Path(__file__).parent, dict[str, Any], enabled=enabled)
        self._before = self._cache.get(key) or {}
        self._now: dict[str, Any] = {}
        self._settled = time.time_ns() - SETTLING_NANOSECONDS

    def get(self, name: str, status: os.stat_result) -> Any:
        """Return the file's note, or None where it has none or has changed since."""
        if (note := self._before.get(stamp := _stamp(name, status))) is not None:
            self._now[stamp] = note
        return note

    def put(self, name: str, status: os.stat_result, note: object) -> None:
        """Keep a note. `status` must be from before the file was read."""
        if max(status.st_ctime_ns, status.st_mtime_ns) < self._settled:
            self._now[_stamp(name, status)] = note

    def save(self) -> None:
        if not self._now.items() <= self._before.items():
            self._cache.put(self._key, self._now)


def _stamp(name: str, status: os.stat_result) -> str:
    """Return a file's stamp. It has the change time, which no tool can set back after an edit."""
    return f"{name} {status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def was_compiled(name: str) -> bool:
    """Return whether this Python has written bytecode for the file since its last change."""
    with suppress(OSError, NotImplementedError), open(cache_from_source(name), "rb") as file:
        source = os.stat(name)
        stamp = struct.pack("<III", 0, int(source.st_mtime) % 2**32, source.st_size)
        is_later = os.fstat(file.fileno()).st_mtime_ns > source.st_ctime_ns
        return os.name == "posix" and is_later and file.read(16) == MAGIC_NUMBER + stamp
    return False
