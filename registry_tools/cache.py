"""A cache of typed values, bounded in size, and safe to share between runs and to delete."""

import hashlib
import json
import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import diskcache
from pydantic import TypeAdapter

from registry_tools import __version__

# For each kind of value. Past it, the oldest are dropped.
MAX_BYTES = 256 * 2**20

# A cache that cannot be used only costs time.
_UNUSABLE = (OSError, sqlite3.Error, diskcache.Timeout, ValueError)

Value = TypeVar("Value")


def cache_dir() -> Path:
    if chosen := os.environ.get("REGTOOL_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("regtool")


def digest(*parts: bytes | str) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest()


class Cache(Generic[Value]):
    """Values that the code in the folder `producer` computed.

    Keys include that code as well as regtool's version, because an install from git can change
    without a new version number.
    """

    def __init__(self, producer: Path, value_type: type[Value], *, enabled: bool) -> None:
        self._store = _open_store(cache_dir() / f"{producer.name}-store") if enabled else None
        if self._store is not None:
            self._adapter = TypeAdapter(value_type)
            code = (path.read_bytes() for path in sorted(producer.rglob("*.py")))
            self._salt = digest(__version__, *code)

    def get(self, key: str) -> Value | None:
        """The stored value, or None where there is none or it is damaged."""
        if self._store is not None:
            with suppress(*_UNUSABLE):
                checksum, _, payload = self._store.get(self._salt + key, b"").partition(b"\n")
                if checksum.decode() == digest(key, payload):
                    return self._adapter.validate_python(json.loads(payload))
        return None

    def put(self, key: str, value: Value) -> None:
        if self._store is not None:
            payload = json.dumps(self._adapter.dump_python(value)).encode()
            with suppress(*_UNUSABLE):
                self._store.set(self._salt + key, digest(key, payload).encode() + b"\n" + payload)


def _open_store(folder: Path) -> diskcache.Cache | None:
    for _ in range(2):
        try:
            return diskcache.Cache(folder, size_limit=MAX_BYTES, sqlite_synchronous=0)
        except _UNUSABLE:
            shutil.rmtree(folder, ignore_errors=True)  # a damaged one is made again
    return None
