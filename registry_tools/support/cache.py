"""A cache of JSON values, bounded in size, and safe to share between runs and to delete.

Each is a file of its own, which needs no lock, so it works on a network folder too.
"""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from registry_tools import __version__

# For each kind of value. Past it, the oldest are dropped.
MAX_BYTES = 256 * 2**20
# Adding up the sizes takes longer than a quick run may, so one item in so many has it done.
_PRUNE_EVERY = 32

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


@lru_cache
def code_digest(producer: Path) -> str:
    """Return a checksum of a folder's code, which can change without a new version number."""
    return digest(__version__, *(path.read_bytes() for path in sorted(producer.rglob("*.py"))))


class Cache(Generic[Value]):
    """Values that the code in the folder `producer` computed. A failing cache only costs time."""

    def __init__(self, producer: Path, from_json: Callable[[Any], Value], *, enabled: bool) -> None:
        self._producer, self._from_json = producer, from_json
        self._folder = os.path.join(cache_dir(), producer.name) if enabled else None

    def _name(self, key: str) -> str:
        return digest(code_digest(self._producer), key)[:40]

    def get(self, key: str) -> Value | None:
        """Return the stored value, or None where there is none or it is damaged."""
        if self._folder:
            with (
                suppress(OSError, ValueError, TypeError, LookupError, RecursionError),
                open(os.path.join(self._folder, self._name(key)), "rb") as file,
            ):
                checksum, payload = file.readline().decode().strip(), file.read(MAX_BYTES)
                if checksum == digest(key, payload):
                    return self._from_json(json.loads(payload))
        return None

    def put(self, key: str, document: object) -> None:
        if self._folder:
            name, payload = self._name(key), json.dumps(document).encode()
            draft = os.path.join(self._folder, f"{name}.{os.urandom(6).hex()}")
            with suppress(OSError):
                os.makedirs(self._folder, exist_ok=True)
                with open(draft, "xb") as file:
                    file.write(digest(key, payload).encode() + b"\n" + payload)
                os.replace(draft, os.path.join(self._folder, name))
                if int(name, 16) % _PRUNE_EVERY == 0:
                    _prune(self._folder)


def _prune(folder: str) -> None:
    room = MAX_BYTES
    for entry in sorted(os.scandir(folder), key=lambda each: -each.stat().st_mtime_ns):
        room -= entry.stat().st_size
        if room < 0:
            os.unlink(entry)
