"""A cache of typed values, one file for each key, safe to share between runs and to delete."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from registry_tools import __version__
from registry_tools.errors import RegtoolError
from registry_tools.files import write_atomically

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
        self._enabled = enabled
        if enabled:
            self._adapter = TypeAdapter(value_type)
            self._folder = cache_dir() / producer.name
            code = (path.read_bytes() for path in sorted(producer.rglob("*.py")))
            self._salt = digest(__version__, *code)

    def _path(self, key: str) -> Path:
        return self._folder / digest(self._salt, key)

    def get(self, key: str) -> Value | None:
        """The stored value, or None where there is none or it is damaged."""
        if self._enabled:
            with suppress(OSError, ValueError):
                checksum, _, payload = self._path(key).read_bytes().partition(b"\n")
                if checksum.decode() == digest(key, payload):
                    return self._adapter.validate_python(json.loads(payload))
        return None

    def put(self, key: str, value: Value) -> None:
        if self._enabled:
            # A cache that cannot be written only costs time.
            with suppress(RegtoolError):
                payload = json.dumps(self._adapter.dump_python(value)).encode()
                write_atomically(self._path(key), digest(key, payload).encode() + b"\n" + payload)
