"""Running a user's command as it is, with TORCH_TRACE set.

The trace goes to files, one for each process, so the command keeps its own terminal and output,
and what was written before a crash is still there.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from registry_tools.errors import RegtoolError

_FORWARDED = ("SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2")
_FROM_KEYBOARD = ("SIGINT", "SIGQUIT")


class Watched(NamedTuple):
    status: int
    """As a shell would give it."""
    traces: list[Path]


def interpreter_of(command: Sequence[str]) -> str | None:
    """The Python that the command is, or that is installed beside it, as pytest is."""
    program = shutil.which(command[0])
    if program is None:
        raise RegtoolError(f"{command[0]}: no such program. Write `regtool run -- python FILE`.")
    if Path(program).name.startswith("python"):
        return program
    return shutil.which("python", path=os.path.dirname(program))


def _has_keyboard() -> bool:
    """Whether a terminal sends Ctrl-C to the command too, which must not get it twice."""
    if sys.platform == "win32":
        return True
    for stream in (0, 1, 2):
        with suppress(OSError):
            return os.tcgetpgrp(stream) == os.getpgrp()
    return False


def _run(command: Sequence[str], environment: dict[str, str]) -> int:
    process: subprocess.Popen[bytes] | None = None

    def forward(number: int, frame: object) -> None:
        if process is None:
            sys.exit(128 + number)
        if not (signal.Signals(number).name in _FROM_KEYBOARD and _has_keyboard()):
            process.send_signal(number)

    numbers = [getattr(signal, name) for name in _FORWARDED if hasattr(signal, name)]
    # A signal that is ignored, as under nohup, stays ignored for the command.
    wanted = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, forward) for number in wanted}
    try:
        process = subprocess.Popen(command, env=environment, close_fds=False)
        status = process.wait()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    return status if status >= 0 else 128 - status


@contextmanager
def watch(command: Sequence[str]) -> Iterator[Watched]:
    with tempfile.TemporaryDirectory(prefix="regtool-", ignore_cleanup_errors=True) as scratch:
        folder = Path(os.environ.get("TORCH_TRACE") or scratch).absolute()
        earlier = set(folder.glob("*.log"))
        status = _run(command, os.environ | {"TORCH_TRACE": str(folder)})
        yield Watched(status, sorted(set(folder.glob("*.log")) - earlier))
