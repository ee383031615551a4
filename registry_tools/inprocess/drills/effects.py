"""What a call does beside computing: what it prints and logs, and what it does to the world."""

from __future__ import annotations

import hashlib
import logging
import os
import sys
import tempfile
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from .. import internals
from ..origins import is_compilers, is_observer, origin_of
from ..stopping import flush_streams

_LONGEST = 2**16
_ON_FILES = {"os.remove": "deletes", "os.rename": "renames", "os.mkdir": "makes the folder"}
# A drill takes branches that the program did not, and these must not send a false alarm.
_OUTWARD = {
    "socket.connect": "opens a connection",
    "socket.getaddrinfo": "looks up a host",
    "socket.sendto": "sends to a socket",
    "http.client.send": "sends a request",
    "smtplib.send": "sends mail",
    "subprocess.Popen": "starts a program",
    "os.system": "starts a program",
    "os.posix_spawn": "starts a program",
    "os.exec": "starts a program",
    "os.kill": "sends a signal",
    "os.killpg": "sends a signal",
}


class Observed:
    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self.effects: list[str] = []


class _Current(threading.local):
    observed: Observed | None = None


_current = _Current()


def _is_not_the_programs() -> bool:
    frame: Any = sys._getframe(2)
    while frame and origin_of(frame.f_code.co_filename) == "python":
        frame = frame.f_back
    is_compiling = internals.get("tracing context")() or internals.get("compile context")()
    path = frame.f_code.co_filename if frame else ""
    return bool(is_compiling or is_observer(path) or is_compilers(path))


def _audit(event: str, arguments: Any) -> None:
    if (observed := _current.observed) is None:
        return
    is_writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if not (is_writing or event in _ON_FILES or event in _OUTWARD) or _is_not_the_programs():
        return
    if event in _OUTWARD:
        observed.effects.append(_OUTWARD[event])
        raise PermissionError(f"A drill refuses a call that {_OUTWARD[event]}.")
    path = str(arguments[0])
    if not (isinstance(arguments[0], int) or "__pycache__" in path):
        observed.effects.append(f"{_ON_FILES.get(event, 'writes')} {path}")


def install() -> None:
    handle = logging.Logger.callHandlers

    def note_and_handle(logger: logging.Logger, record: logging.LogRecord) -> None:
        observed = _current.observed
        if observed is None:
            handle(logger, record)
        elif not record.name.startswith("torch."):
            line = f"{record.levelname} {record.name}: {record.getMessage()}\n"
            observed.texts["the log"] = observed.texts.get("the log", "")[-_LONGEST:] + line

    logging.Logger.callHandlers = note_and_handle  # type: ignore[method-assign,assignment]
    sys.addaudithook(_audit)


@contextmanager
def _captured(descriptor: int, name: str, texts: dict[str, str]) -> Iterator[None]:
    flush_streams()
    with tempfile.TemporaryFile() as file:
        before = os.dup(descriptor)
        os.dup2(file.fileno(), descriptor)
        try:
            yield
        finally:
            flush_streams()
            os.dup2(before, descriptor)
            os.close(before)
            file.seek(0)
            texts[name] = file.read(_LONGEST).decode(errors="backslashreplace")
            if file.peek(1):
                rest = hashlib.sha256()
                while chunk := file.read(_LONGEST):
                    rest.update(chunk)
                texts[name] += f"... and more, with the hash {rest.hexdigest()}"


@contextmanager
def observing() -> Iterator[Observed]:
    observed = Observed()
    with ExitStack() as stack:
        stack.enter_context(_captured(1, "standard output", observed.texts))
        stack.enter_context(_captured(2, "standard error", observed.texts))
        # A test runner or a notebook may have put other objects there.
        stack.enter_context(redirect_stdout(sys.__stdout__))
        stack.enter_context(redirect_stderr(sys.__stderr__))
        stack.enter_context(warnings.catch_warnings())  # so that each call may warn anew
        _current.observed = observed
        stack.callback(setattr, _current, "observed", None)
        yield observed
