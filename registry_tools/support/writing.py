"""Writing files so that nothing is lost, whatever interrupts it."""

import errno
import os
import shutil
import signal
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_bytes
from registry_tools.support.signals import handling

_STOPPING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file in one step, so that no reader and no crash ever sees half of it."""
    target = path.resolve()
    with _explaining_write_errors(path), ExitStack() as cleanup:
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a pipe or a device must not be replaced
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        _draft(target, data, cleanup, editing=False).replace(target)


def write_together(changes: Mapping[Path, tuple[bytes, bytes]]) -> None:
    """Edit all of the files or none. Each has what it must still hold, and its new content.

    A signal to stop takes effect once the files are as they were again, or are all replaced.
    """
    with _holding_signals() as signals, ExitStack() as cleanup:
        drafts, backups, replaced = {}, {}, []
        try:
            for path, (was, data) in changes.items():
                with _explaining_write_errors(path):
                    _require_editable(path, was)
                    drafts[path] = _draft(path.resolve(), data, cleanup, editing=True)
                    # Written now, so that the way back needs no room on the disk.
                    backups[path] = _draft(path.resolve(), was, cleanup, editing=True)
                    shutil.copystat(path, backups[path])
            for path, draft in drafts.items():
                with _explaining_write_errors(path):
                    _require_editable(path, changes[path][0])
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
    """Write and return a file beside the target, ready to take its place."""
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
    """Collect the signals that would stop the process, and deliver the first at the end."""
    held: list[signal.Signals] = []
    try:
        with handling(_STOPPING_SIGNALS, held.append):
            yield held
    finally:
        if held:
            signal.raise_signal(held[0])


def _require_editable(path: Path, was: bytes) -> None:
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


def require_writable(path: Path) -> None:
    """Refuse now what could not be written later. Nothing is left behind."""
    with _explaining_write_errors(path):
        target = path.resolve()
        if target.is_dir():
            raise IsADirectoryError(0, "It is a folder")
        if target.is_file() or not target.exists():
            nearest = next(folder for folder in target.parents if folder.exists())
            tempfile.TemporaryFile(dir=nearest).close()
