"""Running a user's command as it is, with its compiles traced.

The trace goes to files, one for each process, so the command keeps its own terminal and output,
and what was written before a crash is still there.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from registry_tools.execution.counts import Counts, counts_in
from registry_tools.execution.family import Family
from registry_tools.execution.tracing import Hook, tracing
from registry_tools.support.errors import RegtoolError
from registry_tools.support.signals import handling

_FORWARDED = ("SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2")
_FROM_KEYBOARD = ("SIGINT", "SIGQUIT")
_TIMED_OUT = 124
_POLL_SECONDS = 0.05
_SECONDS_BETWEEN_LOOKS = 0.5
_QUIET_SECONDS = 3
_SECONDS_TO_END = 5
_SECONDS_FOR_CHILDREN = 10
DEFAULT_WAIT = 30.0


class Watched(NamedTuple):
    status: int
    """The exit status, as a shell would give it."""
    traces: list[Path]
    still_running: Sequence[str] = ()
    """The processes that it started, and that had not ended when the wait was over."""
    timed_out: bool = False
    counts: Counts | None = None


def interpreter_of(command: Sequence[str]) -> str | None:
    """Return the Python that the command is, or that is installed beside it, as pytest is."""
    program = shutil.which(command[0])
    if program is None:
        raise RegtoolError(f"{command[0]}: no such program. Write `regtool run -- python FILE`.")
    if Path(program).name.startswith("python"):
        return program
    return shutil.which("python", path=os.path.dirname(program))


def _has_keyboard() -> bool:
    """Return whether a terminal sends Ctrl-C to the command too, which must not get it twice."""
    if sys.platform == "win32":
        return True
    for stream in (0, 1, 2):
        with suppress(OSError):
            return os.tcgetpgrp(stream) == os.getpgrp()
    return False


class _Run:
    """A command's process, and all that it starts."""

    def __init__(self) -> None:
        self.family = Family()
        self.process: subprocess.Popen[bytes] | None = None
        self.was_signalled = False

    def start(
        self, command: Sequence[str], environment: Mapping[str, str], *streams: IO[bytes] | int
    ) -> subprocess.Popen[bytes]:
        """Start the command, with this process's standard streams unless three are given."""
        stdin, stdout, stderr = streams or (None, None, None)
        marked = self.family.marked(environment)
        self.process = subprocess.Popen(
            command, env=marked, stdin=stdin, stdout=stdout, stderr=stderr, close_fds=False
        )
        return self.process

    def forward(self, received: signal.Signals) -> None:
        if self.process is None:
            sys.exit(128 + received)
        self.was_signalled |= not received.name.startswith("SIGUSR")
        if not (received.name in _FROM_KEYBOARD and _has_keyboard()):
            self.process.send_signal(received)

    def outliving(self, seconds: float, progress: Callable[[str], None] | None = None) -> list[str]:
        """Wait that long for the family to end, and describe those that still run."""
        start = time.monotonic()
        while members := self.family.members():
            if self.was_signalled or time.monotonic() >= start + seconds:
                return sorted(members.values())
            if progress and time.monotonic() > start + _QUIET_SECONDS:
                progress(f"Waiting up to {seconds:g} s (--wait) for: {min(members.values())}")
                progress = None
            time.sleep(_POLL_SECONDS)
        return []

    def kill(self) -> None:
        try:
            if self.process:
                # A layer's keeper then kills those too that have dropped the family's mark.
                self.process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    self.process.wait(_SECONDS_TO_END)
        finally:
            self.family.kill(self.process)


def _status_within_steps(process: subprocess.Popen[bytes], counted: Path, seconds: float) -> int:
    """Wait for the command, but only `seconds` once a process is stopped: others may await it."""
    while not counts_in(counted).cut_short:
        with suppress(subprocess.TimeoutExpired):
            return process.wait(_SECONDS_BETWEEN_LOOKS)
    with suppress(subprocess.TimeoutExpired):
        return process.wait(max(seconds, _SECONDS_BETWEEN_LOOKS))
    return 0


def _as_in_shell(status: int) -> int:
    return status if status >= 0 else 128 - status


@contextmanager
def watch(
    command: Sequence[str],
    *,
    wait: float = DEFAULT_WAIT,
    steps: int | None = None,
    progress: Callable[[str], None] | None = None,
) -> Iterator[Watched]:
    """Run the command for the user, and count its calls. The traces last as long as the context.

    Processes that outlive it get `wait` seconds. After `steps` it ends, and nothing of it is left.
    """
    with (
        tempfile.TemporaryDirectory(prefix="regtool-", ignore_cleanup_errors=True) as scratch,
        tracing(os.environ, [("watching.counting", [scratch, steps])]) as traced,
    ):
        run, counted = _Run(), Path(scratch)
        with handling(_FORWARDED, run.forward):
            process = run.start(command, os.environ | traced.variables)
            status = _status_within_steps(process, counted, wait) if steps else process.wait()
            if counts_in(counted).cut_short:
                if process.poll() is not None:
                    run.outliving(min(wait, _SECONDS_TO_END))
                run.kill()
            still_running = run.outliving(wait, progress)
        counts = counts_in(counted)
        yield Watched(_as_in_shell(status), traced.files(), still_running, counts=counts)


def capture(
    command: Sequence[str],
    folder: Path,
    environment: Mapping[str, str] | None = None,
    startup: Sequence[Hook] = (),
    timeout: float | None = None,
) -> Watched:
    """Run the command for regtool, with no input, and leave nothing of it running.

    `folder` gets its traces and the files `stdout` and `stderr`. `environment` is added to this
    process's, and `startup` is what each Python does first. After `timeout` seconds it is killed.
    """
    variables, run, timed_out = os.environ | dict(environment or {}), _Run(), False
    with (
        tracing(variables, startup, folder) as traced,
        (folder / "stdout").open("wb") as stdout,
        (folder / "stderr").open("wb") as stderr,
    ):
        try:
            streams = subprocess.DEVNULL, stdout, stderr
            try:
                status = run.start(command, variables | traced.variables, *streams).wait(timeout)
            except subprocess.TimeoutExpired:
                run.kill()
                status, timed_out = _TIMED_OUT, True
            still_running = run.outliving(_SECONDS_FOR_CHILDREN)
        finally:
            run.kill()
        return Watched(_as_in_shell(status), traced.files(), still_running, timed_out)
