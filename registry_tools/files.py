"""Reading and writing the files that users name."""

import errno
import json
import os
import shutil
import signal
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from registry_tools.errors import RegtoolError

MAX_FILE_BYTES = 64 * 2**20
_STOPPING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")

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
    with _explaining_write_errors(path), ExitStack() as cleanup:
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a pipe or a device must not be replaced
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = _draft(target, data, cleanup, editing=was is not None)
        if was is not None:
            require_editable(path, was)
        draft.replace(target)


def write_together(changes: Mapping[Path, tuple[bytes, bytes]]) -> None:
    """Edit all of the files or none. Each has what it must still hold, and its new content.

    A signal to stop takes effect once the files are as they were again, or are all replaced.
    """
    with _holding_signals() as signals, ExitStack() as cleanup:
        drafts, backups, replaced = {}, {}, []
        try:
            for path, (was, data) in changes.items():
                with _explaining_write_errors(path):
                    require_editable(path, was)
                    drafts[path] = _draft(path.resolve(), data, cleanup, editing=True)
                    # Written now, so that the way back needs no room on the disk.
                    backups[path] = _draft(path.resolve(), was, cleanup, editing=True)
                    shutil.copystat(path, backups[path])
            for path, draft in drafts.items():
                with _explaining_write_errors(path):
                    require_editable(path, changes[path][0])
                    draft.replace(path.resolve())
                replaced.append(path)
                if signals:
                    raise RegtoolError(f"Interrupted by {signals[0].name}.")
        except RegtoolError as error:
            stuck = [path for path in replaced if not _put_back(backups[path], path)]
            if not stuck:
                raise RegtoolError(f"{error} No file was changed.") from error
            cleanup.pop_all()
            for spare in (*drafts.values(), *(backups[x] for x in backups if x not in stuck)):
                _remove(spare)
            signals.clear()  # to stop for one would hide this message
            copies = "".join(f"\n  {path}: {backups[path]}" for path in stuck)
            raise RegtoolError(
                f"{error} These files were already changed, and could not be put back."
                f" Restore each from its copy:{copies}"
            ) from error


def _draft(target: Path, data: bytes, cleanup: ExitStack, *, editing: bool) -> Path:
    """A file beside the target, ready to take its place."""
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.tmp")
    cleanup.callback(_remove, draft)
    with draft.open("wb") as file:
        file.write(data)
        if editing:  # some file systems tell only now that they are full
            file.flush()
            os.fsync(file.fileno())
    if target.exists():
        _copy_ownership(target, draft, required=editing)
    return draft


def _put_back(backup: Path, path: Path) -> bool:
    try:
        backup.replace(path.resolve())
    except OSError:
        return False
    return True


def _remove(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()


@contextmanager
def _explaining_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        remedy = "Make room on the disk." if is_full else "Choose a place that you can write to."
        raise RegtoolError(f"Cannot write {path}: {error.strerror}. {remedy}") from error


@contextmanager
def _holding_signals() -> Iterator[list[signal.Signals]]:
    """Collects the signals that would stop the process, and delivers the first at the end."""
    held: list[signal.Signals] = []
    stopping = (each for each in signal.Signals if each.name in _STOPPING_SIGNALS)
    before = {
        each: signal.signal(each, lambda number, frame: held.append(signal.Signals(number)))
        for each in stopping
        if signal.getsignal(each) != signal.SIG_IGN
    }
    try:
        yield held
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
        if held:
            signal.raise_signal(held[0])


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
