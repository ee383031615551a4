"""Reading and writing the files that users name."""

import json
import os
import shutil
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from registry_tools.errors import RegtoolError

MAX_FILE_BYTES = 64 * 2**20

Model = TypeVar("Model", bound=BaseModel)


def read_bytes(path: Path) -> bytes:
    """The whole file, refused when it is too large to be what it is meant to be."""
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


def read_model(path: Path, model: type[Model], remedy: str, *, newest: int = 1) -> Model:
    """A JSON file that regtool wrote earlier. `newest` is the last version of its format."""
    try:
        return model.model_validate_json(read_text(path))
    except ValidationError as error:
        fault = error.errors()[0]
        version = fault["input"] if fault["loc"] == ("version",) else None
        if isinstance(version, int) and version > newest:
            raise RegtoolError(f"{path} is in a newer format. Upgrade regtool.") from error
        raise RegtoolError(f"Cannot use {path}: {first_fault(error)}. {remedy}") from error


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"]))
    return f"{place}: {fault['msg']}" if place else fault["msg"]


def write_atomically(path: Path, data: bytes, *, was: bytes | None = None) -> None:
    """Replace the file in one step, so that no reader and no crash ever sees half of it.

    `was` is for editing a user's file: what it held when it was read, and must still hold.
    """
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(6).hex()}.tmp")
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a pipe or a device must not be replaced
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            if target.exists():
                _copy_ownership(target, draft, required=was is not None)
            if was is not None:
                require_editable(path, was)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RegtoolError(
            f"Cannot write {path}: {error.strerror}. Choose a place that you can write to."
        ) from error


def require_editable(path: Path, was: bytes) -> None:
    if not path.is_file() or read_bytes(path) != was:
        raise RegtoolError(f"{path} changed while regtool ran, so it was left alone. Run again.")
    # Replacing a file needs no right to write to it, and root has every right.
    if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise RegtoolError(f"{path} is read-only, so it was left alone. Make it writable.")


def _copy_ownership(original: Path, draft: Path, *, required: bool) -> None:
    old, new = original.stat(), draft.stat()
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except OSError as error:
            if required:
                raise RegtoolError(
                    f"Replacing {original} would change its owner. Run regtool as that user."
                ) from error
    shutil.copymode(original, draft)


def to_json(document: object) -> str:
    return json.dumps(document, indent=2) + "\n"


def short_path(path: Path | str) -> str:
    """Relative to the working directory where the path lies below it."""
    here = os.path.join(os.getcwd(), "")
    return os.path.abspath(path).removeprefix(here).replace(os.sep, "/")
