"""Puts a process above a run that adopts its orphans, so that none of them outlives the run."""

import os
import re
import resource
import signal
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from . import linux

_SECONDS_FOR_PYTHON = 10
_SECONDS_TO_START = 1  # a busy process may be about to become Python
_POLL_SECONDS = 0.01
_PYTHON = re.compile(rb"/(python|libpython|libtorch)[^/\n]*$", re.MULTILINE)


def fork_under_keeper(unfinished: Path) -> None:
    """Return in a child. This process waits, kills what is left, and ends as the child did.

    It kills the run at once on SIGTERM or Ctrl-C, and when its own parent dies. The file
    `unfinished` stays if a process was killed that may have been writing.
    """
    optional = (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP)
    stops = {signal.SIGTERM, *(x for x in optional if signal.getsignal(x) != signal.SIG_IGN)}
    unfinished.touch()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    linux.adopt_orphans()
    linux.signal_at_parents_death(signal.SIGTERM)
    program = os.fork()
    if program == 0:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
        return
    status = 125
    try:
        status = _wait_for(program, stops)
        if status >= 0 and _settles(stops):
            unfinished.unlink()
    finally:
        while _kill_descendants():
            time.sleep(_POLL_SECONDS)
        _end_with(status)


def _wait_for(program: int, stops: set[signal.Signals]) -> int:
    while (received := signal.sigwait({signal.SIGCHLD, *stops})) == signal.SIGCHLD:
        if program in (ended := _reap()):
            return ended[program]
    return -received


def _settles(stops: set[signal.Signals]) -> bool:
    """Wait for the processes that could still compile, and tell whether only idle ones are left."""
    start = time.monotonic()
    while True:
        left = _descendants()
        has_python = any(map(_is_python, left))
        # One that has just ended may have started another, which this look has missed.
        if not (_reap() or has_python or {"R", "D"} & set(left.values())):
            return True
        patience = _SECONDS_FOR_PYTHON if has_python else _SECONDS_TO_START
        if time.monotonic() > start + patience or signal.sigtimedwait(stops, _POLL_SECONDS):
            return False


def _kill_descendants() -> bool:
    """Kill every descendant, and return whether there may be more."""
    killed = False
    for pid, state in _descendants().items():
        with suppress(OSError):  # it has ended, or has become another user
            os.kill(pid, signal.SIGKILL)
            killed = killed or state != "Z" or len(os.listdir(f"/proc/{pid}/task")) > 1
    return bool(_reap()) or killed


def _reap() -> dict[int, int]:
    """Return the status of each child that has ended since the last call, by its id."""
    ended = {}
    with suppress(ChildProcessError):
        while (child := os.waitpid(-1, os.WNOHANG))[0]:
            ended[child[0]] = os.waitstatus_to_exitcode(child[1])
    return ended


def _descendants() -> dict[int, str]:
    """Return the id of each descendant, with the letter of its state."""
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return {}
    children: dict[int, dict[int, str]] = defaultdict(dict)
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, ValueError):
            after_name = Path("/proc", name, "stat").read_bytes().rpartition(b")")[2]
            state, parent = after_name.split()[:2]
            children[int(parent)][int(name)] = state.decode()
    found, parents = {}, [os.getpid()]
    while parents:
        generation = children.pop(parents.pop(), {})
        found.update(generation)
        parents.extend(generation)
    return found


def _is_python(pid: int) -> bool:
    try:
        return bool(_PYTHON.search(Path(f"/proc/{pid}/maps").read_bytes()))
    except OSError:
        return False


def _end_with(status: int) -> None:
    if status < 0:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # it would land among the real files
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [-status])
        signal.raise_signal(-status)
    os._exit(status)
