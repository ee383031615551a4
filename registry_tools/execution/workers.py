"""The two ways to do a job: in a fork of a warmed-up worker, or in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

from registry_tools.errors import RegtoolError
from registry_tools.execution.family import Family
from registry_tools.execution.jobs import Job, Report

# Forking a process that has loaded torch is unsafe on macOS, and impossible on Windows.
CAN_FORK = sys.platform == "linux"

_START = str(Path(__file__).parents[1] / "inprocess" / "startup" / "start_worker.py")
# A fresh process imports torch first, which is not the script's time.
_IMPORT_SECONDS = 30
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
    return {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"} | kept | fixed | threads | extra


def broken_environment(python: str, cause: str) -> RegtoolError:
    return RegtoolError(
        f"torch.compile does not work in {python}: {cause.rstrip('.')}. "
        "Repair that torch (2.8 or later), name another with --python, or use --static."
    )


class Worker:
    """Does jobs one after another. `close` may be called from another thread."""

    def __init__(self, python: str, variables: dict[str, str], *, fork: bool) -> None:
        self._variables = variables
        self._python = python
        self._family = Family()
        self._fork = fork
        self._server: subprocess.Popen[bytes] | None = None
        self._fresh: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def run(self, job: Job, timeout: float) -> Report:
        with tempfile.TemporaryDirectory(prefix="regtool-", ignore_cleanup_errors=True) as folder:
            Path(folder, "job.json").write_text(json.dumps(job.model_dump()))
            if self._fork and not job.needs_own_process:
                status = self._run_forked(folder, timeout)
            else:
                status = self._run_fresh(folder, timeout, job)
            if status is None:
                return Report(status="timeout", detail=f"did not end within {timeout:g} s")
            with suppress(OSError, ValueError):
                return Report.model_validate(json.loads(Path(folder, "report.json").read_bytes()))
        if status < 0:
            return Report(status="crash", detail=f"was killed: {signal.strsignal(-status)}")
        return Report(status="crash", detail=f"ended its process with status {status}")

    def start(self) -> None:
        if self._fork and self._server is None:
            self._start_server()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._server:
                self._server.terminate()  # it kills its child first
                self._server.wait()
            self._family.kill(self._fresh)

    def _spawn(
        self, arguments: list[str], extra: dict[str, str], errors: IO[bytes], family: Family
    ) -> subprocess.Popen[bytes]:
        if self._closed:
            raise RegtoolError("The run was interrupted.")
        return subprocess.Popen(
            [self._python, _START, *arguments],
            stdin=subprocess.DEVNULL if arguments else subprocess.PIPE,
            stdout=errors if arguments else subprocess.PIPE,
            stderr=errors,
            env=family.marked(_environment(extra | self._variables)),
            bufsize=0,
            start_new_session=True,
        )

    def _cannot_start(self, errors: IO[bytes]) -> RegtoolError:
        errors.seek(0)
        cause = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        return broken_environment(self._python, cause or "it gave no reason")

    def _run_fresh(self, folder: str, timeout: float, job: Job) -> int | None:
        extra = ({} if job.device else _NO_GPU) | dict(job.environment)
        started, family = Path(folder, "work"), Family()
        with tempfile.TemporaryFile() as errors:
            with self._lock:
                process = self._fresh = self._spawn([folder], extra, errors, family)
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
                    family.kill(process)
                    self._fresh = None
            if not started.exists() and not (job.environment or job.hidden_packages):
                raise self._cannot_start(errors)
            return status

    def _run_forked(self, folder: str, timeout: float) -> int | None:
        server = self._server or self._start_server()
        assert server.stdin and server.stdout
        with suppress(OSError):
            server.stdin.write(json.dumps([folder, timeout]).encode() + b"\n")
        if answer := server.stdout.readline():
            status: int | None = json.loads(answer)
            return status
        self._server = None  # the script took its parent with it
        return server.wait()

    def _start_server(self) -> subprocess.Popen[bytes]:
        with tempfile.TemporaryFile() as errors:
            with self._lock:
                server = self._server = self._spawn([], _NO_GPU, errors, self._family)
            assert server.stdout
            if b"ready\n" not in server.stdout:
                raise self._cannot_start(errors)
        return server
