"""Doing many jobs at once, and only those that the cache cannot answer."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from registry_tools.execution.jobs import Executed, Job, Report
from registry_tools.execution.workers import CAN_FORK, Workers, broken_environment
from registry_tools.inprocess.worker import executed
from registry_tools.support.cache import Cache, digest
from registry_tools.support.options import usable_cores
from registry_tools.torches.interpreter import Interpreter
from registry_tools.torches.source import TorchSource

DEFAULT_TIMEOUT = 60.0

# The corpus is too small to repay more workers.
_MAX_DEFAULT_JOBS = 16
_SLOW_FACTOR = 5
# Its caches of graphs do not see that an operator has been given an effect, and a pool of
# compilers would not outlive a fork.
_FOR_INDUCTOR = {
    "TORCHINDUCTOR_FX_GRAPH_CACHE": "0",
    "TORCHINDUCTOR_AUTOGRAD_CACHE": "0",
    "TORCHINDUCTOR_COMPILE_THREADS": "1",
}
_TRIVIAL_COMPILE = """\
import torch
torch.compile(lambda x: x + 1, backend="eager")(torch.ones(2, device={device!r}))
"""


def default_jobs() -> int:
    return min(usable_cores(), _MAX_DEFAULT_JOBS)


class Pool:
    """Starts workers when they are first needed, and leaves none behind when it is closed."""

    def __init__(
        self,
        interpreter: Interpreter,
        *,
        jobs: int | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        use_cache: bool = True,
        fork: bool = CAN_FORK,
        preload: Iterable[str] = (),
        backend: str = "eager",
    ) -> None:
        """Before a worker forks, it imports the modules `preload` and warms `backend` up."""
        self._variables = {
            "REGTOOL_PRELOAD": " ".join(preload),
            "REGTOOL_BACKEND": backend,
            executed.VARIABLE: "",
            **(_FOR_INDUCTOR if backend == "inductor" else {}),
        }
        self.interpreter = interpreter
        self.torch = TorchSource.at(interpreter.torch_root)
        self._cache = Cache(
            Path(__file__).parents[1] / "inprocess", Report.model_validate, enabled=use_cache
        )
        self.uses_cache = use_cache
        self._count = jobs or default_jobs()
        self._timeout = timeout
        self._workers = Workers(interpreter.executable, self._variables, self._count, fork=fork)
        self._tried_devices: dict[str | None, bool] = {}
        self._trying = threading.Lock()
        self._threads = ThreadPoolExecutor(self._count)

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *exception: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._workers.close()
        self._threads.shutdown()

    @cached_property
    def _setup(self) -> str:
        """Changes with the interpreter, its packages, or any file of torch that can run."""
        names = self.torch.files(".py", ".json", ".so", ".pyd", ".dll", ".dylib")
        stats = ((name, os.stat(name)) for name in names if os.path.exists(name))
        files = (f"{name}:{stat.st_size}:{stat.st_mtime_ns}" for name, stat in stats)
        return digest(repr(self.interpreter), *files)

    def for_backend(self, backend: str) -> "Pool":
        """Another pool like this one, so that no job has to load the backend for itself."""
        jobs, timeout, cached = self._count, self._timeout, self.uses_cache
        return Pool(self.interpreter, jobs=jobs, timeout=timeout, use_cache=cached, backend=backend)

    def watch_functions(self) -> None:
        """Have each report tell what it executed. Call this before any job."""
        self._variables[executed.VARIABLE] = "1"

    def executed_by_warm_up(self) -> Executed | None:
        job = Job(mode="warm-up", text="")
        return self.run([job])[job].executed

    def run(self, jobs: Iterable[Job], label: str = "Running scripts") -> dict[Job, Report]:
        keys = {job: digest(self._setup, repr(job)) for job in jobs}
        reports = {job: report for job, key in keys.items() if (report := self._cached(job, key))}
        missing = _in_order(job for job in keys if job not in reports)
        with _progress(label, len(missing)) as advance:
            running = {self._threads.submit(self._run_one, job): job for job in missing}
            for future in as_completed(running):
                job = running[future]
                reports[job] = future.result()
                # A timeout, a kill or a missing device says more of the machine than of the script.
                if reports[job].status == "finished":
                    self._cache.put(keys[job], reports[job].model_dump())
                advance()
        return reports

    def _cached(self, job: Job, key: str) -> Report | None:
        """The report of a watched run serves one that is not watched, but not the reverse."""
        report = self._cache.get(key)
        must_tell = self._variables[executed.VARIABLE] and job.mode != "names"
        return None if report and must_tell and report.executed is None else report

    def _run_one(self, job: Job) -> Report:
        if job.device and not self._can_use(job.device):
            return Report(status="no-device")
        report = self._workers.run(job, self._timeout * (_SLOW_FACTOR if job.slow else 1))
        self._can_use(job.device)
        return report

    def _can_use(self, device: str | None) -> bool:
        with self._trying:
            if device not in self._tried_devices:
                self._tried_devices[device] = self._try_device(device)
        return self._tried_devices[device]

    def _try_device(self, device: str | None) -> bool:
        """Whether it is there. Where it cannot compile, every script would be blamed for that."""
        text = _TRIVIAL_COMPILE.format(device=device)
        job = Job(mode="compiled", text=text, file_name="trivial.py", device=device)
        report = self._workers.run(job, max(self._timeout, DEFAULT_TIMEOUT))
        if report.status == "no-device":
            return False
        if report.exceptions or not report.graphs:
            ending = report.exceptions[-1].summary if report.exceptions else "it compiled nothing"
            cause = f"a trivial compile {report.detail or 'failed: ' + ending}"
            raise broken_environment(self.interpreter.executable, cause)
        return True


def _in_order(jobs: Iterable[Job]) -> list[Job]:
    """The slow ones go early, so that none runs alone at the end. Before them goes one job of
    each parent, so that the parents start side by side."""
    ordered = sorted(jobs, key=lambda job: not job.slow)
    firsts = {job.at_import: job for job in reversed(ordered)}
    return list(dict.fromkeys([*(job for _, job in sorted(firsts.items())), *ordered]))


@contextmanager
def _progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    if not total or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(label, total=total)
        yield lambda: progress.advance(task)
