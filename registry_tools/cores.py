"""Using more than one core."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import starmap
from typing import Any, TypeVar

Result = TypeVar("Result")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def starmap_on_cores(
    function: Callable[..., Result], jobs: Sequence[tuple[Any, ...]], most: int
) -> list[Result]:
    """In up to `most` forks where forking is safe, as a fresh process would start too slowly."""
    count = min(most, usable_cores())
    if count > 1 and sys.platform == "linux" and threading.active_count() == 1:
        import multiprocessing

        forks = multiprocessing.get_context("fork")
        # Some sandboxes have no semaphores.
        with suppress(OSError), forks.Pool(count, _leave_signals_to_parent) as pool:
            return pool.starmap(function, jobs, chunksize=1)
    return list(starmap(function, jobs))


def _leave_signals_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
