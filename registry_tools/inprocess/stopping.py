"""Ends the program in the middle of its work, without losing what it has written so far."""

from __future__ import annotations

import gc
import io
import os
import stat
import sys
from contextlib import suppress
from typing import Any, NoReturn

_FILE = io.IOBase.__mro__[1]  # the base in C, which is quick to test for among a million objects
# The modules of Python's own file objects. Any other class might publish a file as it is flushed.
_PLAIN, _COMPRESSING = ("io", "_io"), ("gzip", "bz2", "lzma", "compression")

_inherited: set[tuple[int, int]] = set()
"""The descriptor and inode of each file that was open when this process was forked."""


def install() -> None:
    """Prepare for `stop`, before the program can fork."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_note_inherited)


def _note_inherited() -> None:
    with suppress(OSError):
        for descriptor in map(int, os.listdir("/dev/fd")):
            with suppress(OSError):  # that of the listing itself is closed by now
                _inherited.add((descriptor, os.fstat(descriptor).st_ino))


def flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            stream.flush()


def _flush_file(file: Any) -> None:
    """Write out the file's buffer, unless that could block or write something twice.

    A pipe may have no reader, and the buffer of an inherited file is also its parent's.
    """
    package = type(file).__module__.partition(".")[0]
    if package not in _PLAIN + _COMPRESSING or not file.writable():
        return
    status = os.fstat(file.fileno())
    if stat.S_ISREG(status.st_mode) and (file.fileno(), status.st_ino) not in _inherited:
        if package in _COMPRESSING:
            file.close()  # it cannot be read without its last bytes
        else:
            file.flush()


def _flush_files() -> None:
    gc.unfreeze()  # or `get_objects` leaves out what the program has frozen
    files = [each for each in gc.get_objects() if issubclass(type(each), _FILE)]
    # From the outside in: text goes to a compressor, and its output to a buffer.
    files.sort(key=lambda x: (type(x) is not io.TextIOWrapper, type(x).__module__ in _PLAIN))
    for file in files:
        with suppress(Exception):  # it may be closed, or have no descriptor
            _flush_file(file)


def stop() -> NoReturn:
    """End this process with status 0. An exception could be caught, or have a checkpoint saved."""
    try:
        flush_streams()
        _flush_files()
        processes = sys.modules.get("multiprocessing")
        for child in processes.active_children() if processes else ():
            if child.daemon:  # as Python does at its exit
                child.terminate()
    finally:
        os._exit(0)
