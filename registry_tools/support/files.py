"""Reading the files that users name."""

import json
import os
from pathlib import Path
from typing import Any

from registry_tools.support.errors import RegtoolError

MAX_FILE_BYTES = 64 * 2**20


def read_bytes(path: Path) -> bytes:
    """Return the whole file, unless it is too large to be what it is meant to be."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise RegtoolError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > MAX_FILE_BYTES:
        raise RegtoolError(
            f"{path} is over the limit of {MAX_FILE_BYTES // 2**20} MiB. Check the path."
        )
    return data


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise RegtoolError(f"{path} is not valid {error.encoding}. Save it as UTF-8.") from error


def read_toml(path: Path) -> dict[str, Any]:
    import tomli

    try:
        return tomli.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise RegtoolError(f"{path} is not valid TOML: {error}. Correct it.") from error


def to_json(document: object) -> str:
    return json.dumps(document, indent=2) + "\n"


def short_path(path: Path | str) -> str:
    """Return the path from the working directory where it lies below that, else the full one."""
    here = os.path.join(os.getcwd(), "")
    return os.path.abspath(path).removeprefix(here).replace(os.sep, "/")
