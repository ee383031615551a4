"""Remembering the files that hold no call site, nearly all, so that they are not read again."""

import os
import time
from pathlib import Path

from registry_tools.support.cache import Cache, digest

# A file system's clock may be this coarse, so that a second edit leaves the times as they were.
SETTLING_NANOSECONDS = 2 * 10**9


class Bystanders:
    """A file is known by its change time too, which no tool can set back after an edit."""

    def __init__(self, root: Path, dynamo: Path, *, enabled: bool) -> None:
        # On Windows `st_ctime` is the time of creation.
        self._cache = Cache(Path(__file__).parent, str, enabled=enabled and os.name == "posix")
        self._key = digest("bystanders", str(root), str(dynamo))
        self._before = set(filter(None, (self._cache.get(self._key) or "").split("\0")))
        self._now: set[str] = set()
        self._settled = time.time_ns() - SETTLING_NANOSECONDS

    def has(self, name: str, status: os.stat_result) -> bool:
        if known := (stamp := _stamp(name, status)) in self._before:
            self._now.add(stamp)
        return known

    def add(self, name: str, status: os.stat_result) -> None:
        """`status` is from before the file was read."""
        if max(status.st_ctime_ns, status.st_mtime_ns) < self._settled:
            self._now.add(_stamp(name, status))

    def save(self) -> None:
        if self._now != self._before:
            self._cache.put(self._key, "\0".join(self._now))


def _stamp(name: str, status: os.stat_result) -> str:
    return f"{name} {status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
