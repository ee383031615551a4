"""Spreading work over the cores. `multiprocessing` would take as long to start as the work does."""

import json
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import IO, Any

from registry_tools.support.options import usable_cores

_MAX_PROCESSES = 4
_MAX_SHARES = 256  # one byte names a share


@contextmanager
def shared_out(jobs: Sequence[Callable[[], object]], helpers: int) -> Iterator[dict[int, Any]]:
    """Let forks start on the jobs while the block runs, and join them in this process after it.

    The dict then has each job's result by its number, as JSON gives it back. Put the long jobs
    first.
    """
    # A fork is safe only on Linux, and without threads.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    count = min(helpers, _MAX_PROCESSES - 1, usable_cores() - 1) if can_fork else 0
    waiting, offering = os.pipe()
    os.write(offering, bytes(range(min(len(jobs), _MAX_SHARES))))
    os.close(offering)

    def work() -> str:
        taken = (share[0] for share in iter(partial(os.read, waiting, 1), b""))
        numbers = (each for share in taken for each in range(share, len(jobs), _MAX_SHARES))
        return json.dumps([(number, jobs[number]()) for number in numbers])

    results: dict[int, Any] = {}
    with ExitStack() as stack:
        stack.callback(os.close, waiting)
        answers = []
        with suppress(OSError):  # at a limit on processes
            answers += [_fork(work, stack) for _ in range(count)]
        yield results
        results.update(json.loads(work()))
        for answer in answers:
            with suppress(ValueError):
                results.update(json.load(answer))
    for number in set(range(len(jobs))) - results.keys():  # a fork was killed
        results[number] = json.loads(json.dumps(jobs[number]()))


def _fork(work: Callable[[], str], stack: ExitStack) -> IO[bytes]:
    reading, writing = os.pipe()
    answer = stack.enter_context(open(reading, "rb"))  # noqa: SIM115
    with open(writing, "wb") as file:
        if (child := os.fork()) == 0:
            try:
                answer.close()
                file.write(work().encode())
                file.close()
            finally:
                os._exit(0)
    stack.callback(os.waitpid, child, 0)
    stack.callback(os.kill, child, signal.SIGKILL)
    return answer
