"""Warmed-up parents, which fork a child for each job.

Each reads one line of JSON for each job, and answers with one. When its input closes, for whatever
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
from typing import NoReturn

import torch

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
    gc.freeze()  # Dynamo collects after each compile
    with contextlib.suppress(Exception):  # a job will show it too
        compiled = torch.compile(step, backend=os.environ["REGTOOL_BACKEND"])
        compiled(torch.ones(2))
        compiled(torch.ones(3))
    end_warm_up()


def _wait(child: int, timeout: float, orders: int) -> int | None:
    """The child's exit status, or None where it ran out of time."""
    deadline = time.monotonic() + timeout
    try:
        while time.monotonic() < deadline:
            ended, status = os.waitpid(child, os.WNOHANG)
            if ended:
                return os.waitstatus_to_exitcode(status)
            if select.select([orders], [], [], _POLL_SECONDS)[0]:
                sys.exit()
        return None
    finally:
        with contextlib.suppress(OSError):
            os.killpg(child, signal.SIGKILL)
        with contextlib.suppress(OSError):
            os.waitpid(child, 0)


def serve(pipes: list[int]) -> NoReturn:
    """Of each pair of pipes, a parent reads the first and writes the second."""
    _warm_up()
    gc.freeze()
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
    os.write(answers, b"ready\n")
    for line in os.fdopen(orders, "rb", closefd=False):
        folder, timeout = json.loads(line)
        child = os.fork()
        if child == 0:
            os.setpgid(0, 0)
            os.close(orders)
            os.close(answers)
            do_job_and_exit(folder)
        with contextlib.suppress(OSError):
            os.setpgid(child, child)
        os.write(answers, json.dumps(_wait(child, timeout, orders)).encode() + b"\n")
