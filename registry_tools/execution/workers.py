"""The two ways to do a job: in a fork of a warmed-up worker, or in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from registry_tools.execution.family import Family
from registry_tools.execution.jobs import Job, Report, Variables
from registry_tools.support.errors import RegtoolError

# Forking a process that has loaded torch is unsafe on macOS, and impossible on Windows.
CAN_FORK = sys.platform == "linux"

_START = str(Path(__file__).parents[1] / "inprocess" / "startup" / "start_worker.py")
# A fresh process imports torch first, which is not the script's time.
_IMPORT_SECONDS = 30
_SECONDS_TO_END = 0.5
# The user's own settings for torch.compile would change what scripts do.
_HIDDEN = (
    "TORCHDYNAMO_",
    "TORCH_DYNAMO_",
    "TORCH_COMPILE_",
    "TORCH_LOGS",
    "TORCH_TRACE",
    "TORCH_DTRACE",
)
# Any compile starts CUDA where a GPU is visible, and a child forked after that cannot compile.
_NO_GPU = {"CUDA_VISIBLE_DEVICES": "", "HIP_VISIBLE_DEVICES": ""}


def _environment(extra: dict[str, str]) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_HIDDEN)}
    fixed = {"TORCH_LOGS": "graph_breaks", "PYTHONHASHSEED": "0", "PYTHONWARNINGS": ""}
    threads = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    # Huge pages halve the cost of each fork. Other C libraries ignore this.
    tuning = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864"}
    return tuning | kept | fixed | threads | extra


def broken_environment(python: str, cause: str) -> RegtoolError:
    return RegtoolError(
        f"torch.compile does not work in {python}: {cause.rstrip('.')}. "
        "Repair that torch (2.8 or later), name another with --python, or use --static."
    )


class _Server(NamedTuple):
    orders: IO[bytes]
    answers: IO[bytes]


class Workers:
    """The processes that do jobs: one job at a time for each thread. Any thread may `close`."""

    def __init__(self, python: str, variables: dict[str, str], count: int, *, fork: bool) -> None:
        self._python, self._variables, self._count, self._fork = python, variables, count, fork
        self._running: dict[subprocess.Popen[bytes], Family] = {}
        self._servers: list[_Server] = []
        self._idle: dict[Variables, list[_Server]] = {}
        self._starting: dict[Variables, threading.Lock] = {}
        self._closed = False
        self._lock = threading.Lock()

    def run(self, job: Job, timeout: float) -> Report:
        with tempfile.TemporaryDirectory(prefix="regtool-", ignore_cleanup_errors=True) as folder:
            Path(folder, "job.json").write_text(json.dumps(job.model_dump()))
            if self._fork and not job.device:  # CUDA cannot start in a fork
                status = self._run_forked(folder, timeout, job.at_import)
            else:
                status = self._run_fresh(folder, timeout, job)
            if status is None:
                return Report(status="timeout", detail=f"did not end within {timeout:g} s")
            with suppress(OSError, ValueError):
                return Report.model_validate(json.loads(Path(folder, "report.json").read_bytes()))
        if status < 0:
            return Report(status="crash", detail=f"was killed: {signal.strsignal(-status)}")
        return Report(status="crash", detail=f"ended its process with status {status}")

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for server in self._servers:
                server.orders.close()  # it kills its child, and ends
            deadline = time.monotonic() + _SECONDS_TO_END
            for process, family in self._running.items():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(max(deadline - time.monotonic(), 0))
                family.kill(process)

    def _spawn(
        self,
        arguments: list[str],
        extra: dict[str, str],
        errors: IO[bytes],
        ends: Sequence[int] = (),
    ) -> subprocess.Popen[bytes]:
        family = Family()
        with self._lock:
            if self._closed:
                raise RegtoolError("The run was interrupted.")
            process = subprocess.Popen(
                [self._python, _START, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=errors,
                stderr=errors,
                env=family.marked(_environment(extra | self._variables)),
                pass_fds=ends,
                start_new_session=True,
            )
            self._running[process] = family
        return process

    def _cannot_start(self, errors: IO[bytes]) -> RegtoolError:
        errors.seek(0)
        cause = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        return broken_environment(self._python, cause or "it gave no reason")

    def _run_fresh(self, folder: str, timeout: float, job: Job) -> int | None:
        extra = ({} if job.device else _NO_GPU) | dict(job.at_import)
        started = Path(folder, "work")
        with tempfile.TemporaryFile() as errors:
            process = self._spawn(["do", folder], extra, errors)
            try:
                for _ in range(_IMPORT_SECONDS * 20):
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(0.05)
                    if started.exists() or process.returncode is not None:
                        break
                status = process.wait(timeout)
            except subprocess.TimeoutExpired:
                return None
            finally:
                with self._lock:
                    self._running.pop(process).kill(process)
            if not started.exists() and not job.at_import:
                raise self._cannot_start(errors)
            return status

    def _run_forked(self, folder: str, timeout: float, variables: Variables) -> int | None:
        with self._starting.setdefault(variables, threading.Lock()):
            count = 1 if variables in self._idle else self._count
            if not (idle := self._idle.setdefault(variables, [])):
                idle += self._start_servers(count, variables)
            if not idle:
                return 1
            server = idle.pop()
        with suppress(OSError, ValueError):
            server.orders.write(json.dumps([folder, timeout]).encode() + b"\n")
        if not (answer := server.answers.readline()):
            return -signal.SIGKILL  # the script took its parent with it
        idle.append(server)
        status: int | None = json.loads(answer)
        return status

    def _start_servers(self, count: int, variables: Variables) -> list[_Server]:
        """Start one process that imports torch and warms it up, and the others as forks of it."""
        servers, theirs = [], []
        for _ in range(count):
            (read, orders), (answers, write) = os.pipe(), os.pipe()
            servers.append(_Server(os.fdopen(orders, "wb", 0), os.fdopen(answers, "rb", 0)))
            theirs += [read, write]
        self._servers += servers
        with tempfile.TemporaryFile() as errors:
            try:
                self._spawn(["serve", *map(str, theirs)], _NO_GPU | dict(variables), errors, theirs)
            finally:
                for end in theirs:
                    os.close(end)
            if all(server.answers.readline() for server in servers):
                return servers
            if not variables:  # else they may be at fault, and with them the job
                raise self._cannot_start(errors)
        return []
