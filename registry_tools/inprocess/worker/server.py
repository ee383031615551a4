"""A warmed-up parent that forks a child for each job.

It reads one line of JSON for each job, and answers with one. When its input closes, for whatever
reason, it kills the child and ends, so that no process outlives regtool.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import json
import os
import select
import signal
import sys
import time

import torch

from . import executed
from .job import do_job_and_exit, end_warm_up

_POLL_SECONDS = 0.004


def _warm_up() -> None:
    """Import and fill what every compile needs. Small tensors, and no backward: a child would
    deadlock on the threads that those start."""

    def step(x: torch.Tensor) -> torch.Tensor:
        x = torch.nn.functional.relu(x.sin() + 1)
        return x * 2 if x.sum() > 0 else x

    torch.set_num_threads(1)
    for name in os.environ.get("REGTOOL_PRELOAD", "").split():
        with contextlib.suppress(Exception):  # the script that needs it will say why
            importlib.import_module(name)
    compiled = torch.compile(step, backend=os.environ["REGTOOL_BACKEND"])
    compiled(torch.ones(2))
    compiled(torch.ones(3))
    end_warm_up()
    gc.collect()
    gc.freeze()


def _wait(child: int, timeout: float) -> int | None:
    """The child's exit status, or None where it ran out of time."""
    deadline = time.monotonic() + timeout
    try:
        while time.monotonic() < deadline:
            ended, status = os.waitpid(child, os.WNOHANG)
            if ended:
                return os.waitstatus_to_exitcode(status)
            if select.select([sys.stdin], [], [], _POLL_SECONDS)[0]:
                sys.exit()
        return None
    finally:
        with contextlib.suppress(OSError):
            os.killpg(child, signal.SIGKILL)
        with contextlib.suppress(OSError):
            os.waitpid(child, 0)


def serve() -> None:
    answers = os.dup(1)
    os.dup2(2, 1)
    _warm_up()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    os.write(answers, b"\nready\n")
    try:
        for line in sys.stdin:
            folder, timeout = json.loads(line)
            child = os.fork()
            if child == 0:
                os.setpgid(0, 0)
                os.close(answers)
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
                executed.start()
                do_job_and_exit(folder)
            with contextlib.suppress(OSError):
                os.setpgid(child, child)
            os.write(answers, json.dumps(_wait(child, timeout)).encode() + b"\n")
    finally:
        os._exit(0)  # tearing torch down takes a second
