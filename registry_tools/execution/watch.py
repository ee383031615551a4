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
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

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
DEFAULT_WAIT = 30.0


class Watched(NamedTuple):
    status: int
    """As a shell would give it."""
    traces: list[Path]
    still_running: Sequence[str] = ()
    """The processes that it started, and that had not ended when the wait was over."""
    timed_out: bool = False
    counts: Counts | None = None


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


class _Run:
    def __init__(self) -> None:
        self.family = Family()
        self.process: subprocess.Popen[bytes] | None = None
        self.was_signalled = False

    def forward(self, received: signal.Signals) -> None:
        if self.process is None:
            sys.exit(128 + received)
        self.was_signalled |= not received.name.startswith("SIGUSR")
        if not (received.name in _FROM_KEYBOARD and _has_keyboard()):
            self.process.send_signal(received)

    def outliving(self, seconds: float, progress: Callable[[str], None] | None) -> list[str]:
        start = time.monotonic()
        while members := self.family.members():
            if self.was_signalled or time.monotonic() >= start + seconds:
                return sorted(members.values())
            if progress and time.monotonic() > start + _QUIET_SECONDS:
                progress(f"Waiting up to {seconds:g} s (--wait) for: {min(members.values())}")
                progress = None
            time.sleep(_POLL_SECONDS)
        return []

    def status_within_steps(self, counted: Path, seconds: float) -> int:
        """Once a process is stopped, the rest get `seconds`, as they may wait for it for ever."""
        assert self.process
        while not counts_in(counted).cut_short:
            with suppress(subprocess.TimeoutExpired):
                return self.process.wait(_SECONDS_BETWEEN_LOOKS)
        try:
            return self.process.wait(max(seconds, _SECONDS_BETWEEN_LOOKS))
        except subprocess.TimeoutExpired:
            self.kill()
            return 0

    def kill(self) -> None:
        try:
            if self.process:
                # A layer's keeper then kills those too that have dropped the family's mark.
                self.process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    self.process.wait(_SECONDS_TO_END)
        finally:
            self.family.kill(self.process)


@contextmanager
def watch(
    command: Sequence[str],
    *,
    environment: Mapping[str, str] | None = None,
    startup: Sequence[Hook] = (),
    capture: Path | None = None,
    timeout: float | None = None,
    wait: float = DEFAULT_WAIT,
    steps: int | None = None,
    progress: Callable[[str], None] | None = None,
) -> Iterator[Watched]:
    """Run the command to its end. The traces last as long as the context.

    `environment` is added to this process's, and `startup` is what each Python does first.
    With `capture` the run is regtool's own: the command gets no input, nothing of it is left
    running, and that folder gets its traces and the files `stdout` and `stderr`.
    After `timeout` seconds it is killed, with all that it started.
    Processes that outlive it get `wait` seconds more.
    Any other run has its calls counted. It ends after `steps`, and nothing of it is then left.
    """
    with ExitStack() as stack:
        variables = os.environ | dict(environment or {})
        counted = None
        if not capture:
            scratch = tempfile.TemporaryDirectory(prefix="regtool-", ignore_cleanup_errors=True)
            counted = Path(stack.enter_context(scratch))
            startup = [*startup, ("watching.counting", [str(counted), steps])]
        traced = stack.enter_context(tracing(variables, startup, capture))
        run = _Run()
        variables = run.family.marked(variables | traced.variables)
        outputs = [capture / name for name in ("stdout", "stderr") if capture]
        stdout, stderr = [stack.enter_context(path.open("wb")) for path in outputs] or (None, None)
        if capture:
            stack.callback(run.kill)
        with nullcontext() if capture else handling(_FORWARDED, run.forward):
            run.process = subprocess.Popen(
                command,
                env=variables,
                stdin=subprocess.DEVNULL if capture else None,
                stdout=stdout,
                stderr=stderr,
                close_fds=False,
            )
            try:
                if steps and counted:
                    status, timed_out = run.status_within_steps(counted, wait), False
                else:
                    status, timed_out = run.process.wait(timeout), False
            except subprocess.TimeoutExpired:
                run.kill()
                status, timed_out = _TIMED_OUT, True
            if counted and counts_in(counted).cut_short:
                run.outliving(min(wait, _SECONDS_TO_END), None)
                run.kill()
            still_running = run.outliving(wait, progress)
        status = status if status >= 0 else 128 - status
        counts = counts_in(counted) if counted else None
        yield Watched(status, traced.files(), still_running, timed_out, counts)
