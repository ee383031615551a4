"""Warmed-up parents, which fork a child for each job.

Each reads one line of JSON for each job, and answers with one. When its input closes, for whatever
reason, it kills the child and ends, so that no process outlives regtool.
"""

from __future__ import annotations

import contextlib
import ctypes
import gc
import importlib
import json
import os
import select
import signal
import sys
import time
from typing import NoReturn

import torch

from .. import internals
from . import executed
from .job import do_job_and_exit, forget_compiles

_POLL_SECONDS = 0.05
_MADV_COLLAPSE = 25


def _skip_telemetry() -> None:
    """Leave out two measurements that only fill fields of torch's metrics which no job reads.

    Both are costly beside a small compile. The first empties the processor's cache, and then
    repeats a check of the guards that torch has just made. The second copies Inductor's settings.
    """
    with contextlib.suppress(internals.MissingNameError):
        internals.replace("time the guards", lambda _: lambda *_: 0.0)
        internals.replace("describe Inductor's settings", lambda _: lambda: None)


def _warm_up() -> None:
    """Import and fill what every compile needs.

    Large tensors or a backward pass would start threads, on which a child would deadlock. And what
    runs here counts as run by every script, so more of it would make `lint --changed` run more.
    """

    def step(x: torch.Tensor) -> torch.Tensor:
        x = torch.nn.functional.relu(x.sin() + 1)
        return x * 2 if x.sum() > 0 else x

    torch.set_num_threads(1)
    for name in os.environ.get("REGTOOL_PRELOAD", "").split():
        with contextlib.suppress(Exception):  # the script that needs it will say why
            importlib.import_module(name)
    gc.freeze()  # Dynamo collects after each compile
    with contextlib.suppress(Exception):  # a job will show it too
        compiled = torch.compile(step, backend=os.environ["REGTOOL_BACKEND"])
        compiled(torch.ones(2))
        compiled(torch.ones(3))
    forget_compiles()
    executed.end_warm_up()


def _use_huge_pages() -> None:
    """Halve the page table that each fork copies. A Linux before 6.1 refuses, which is harmless."""
    with contextlib.suppress(OSError), open("/proc/self/maps", "rb") as maps:
        advise = ctypes.CDLL(None).madvise
        for span, access, _, _, inode, *_ in map(bytes.split, maps.readlines()):
            if (access, inode) == (b"rw-p", b"0"):
                start, end = (int(each, 16) for each in span.split(b"-"))
                advise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), _MADV_COLLAPSE)


def _wait(child: int, timeout: float, orders: int) -> int | None:
    """Return the child's exit status, or None where it ran out of time."""
    deadline = time.monotonic() + timeout
    try:
        while time.monotonic() < deadline:
            ended, status = os.waitpid(child, os.WNOHANG)
            if ended:
                return os.waitstatus_to_exitcode(status)
            if select.select([orders], [], [], 0)[0]:
                sys.exit()
            signal.sigtimedwait([signal.SIGCHLD], _POLL_SECONDS)
        return None
    finally:
        with contextlib.suppress(OSError):
            os.killpg(child, signal.SIGKILL)
        with contextlib.suppress(OSError):
            os.waitpid(child, 0)


def serve(pipes: list[int]) -> NoReturn:
    """Warm up, and become one parent for each pair of pipes: the first for its orders."""
    _skip_telemetry()
    _warm_up()
    gc.freeze()
    _use_huge_pages()
    while len(pipes) > 2:
        is_sibling = os.fork() == 0
        pipes, others = (pipes[:2], pipes[2:]) if is_sibling else (pipes[2:], pipes[:2])
        for each in others:
            os.close(each)
    try:
        _serve_on(*pipes)
    finally:
        with contextlib.suppress(OSError):
            while os.wait():  # for its siblings, which are ending too
                pass
        os._exit(0)  # tearing torch down takes a second


def _serve_on(orders: int, answers: int) -> None:
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])  # for `_wait`
    os.write(answers, b"ready\n")
    for line in os.fdopen(orders, "rb", closefd=False):
        folder, timeout = json.loads(line)
        child = os.fork()
        if child == 0:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            os.setpgid(0, 0)
            os.close(orders)
            os.close(answers)
            do_job_and_exit(folder)
        with contextlib.suppress(OSError):
            os.setpgid(child, child)
        os.write(answers, json.dumps(_wait(child, timeout, orders)).encode() + b"\n")
