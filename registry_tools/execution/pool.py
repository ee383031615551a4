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
from registry_tools.support.options import Options, usable_cores
from registry_tools.torches.interpreter import Interpreter, find_interpreter
from registry_tools.torches.source import NoTorchError, TorchSource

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
torch.compile(lambda x: x + 1, backend={backend!r})(torch.ones(2, device={device!r}))
"""


def default_jobs() -> int:
    return min(usable_cores(), _MAX_DEFAULT_JOBS)


class Pool:
    """Workers that start when they are first needed, and end with the pool's `with` block."""

    def __init__(
        self,
        interpreter: Interpreter,
        *,
        jobs: int | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        use_cache: bool = True,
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
        self._workers = Workers(interpreter.executable, self._variables, self._count, fork=CAN_FORK)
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
        """Return a hash of the interpreter, its packages, and each file of torch that can run."""
        names = self.torch.files(".py", ".json", ".so", ".pyd", ".dll", ".dylib")
        stats = ((name, os.stat(name)) for name in names if os.path.exists(name))
        files = (f"{name}:{stat.st_size}:{stat.st_mtime_ns}" for name, stat in stats)
        return digest(repr(self.interpreter), *files)

    def mismatch(self, source: TorchSource | None) -> str | None:
        """Return a notice, where the torch that runs is not the torch whose source is read."""
        if source is None or self.torch.root.resolve() == source.root.resolve():
            return None
        return (
            f"Scripts ran on {self.torch.label} ({self.torch.root}), which is not the torch that "
            f"the source comes from: {source.label} ({source.root})."
        )

    def for_backend(self, backend: str) -> "Pool":
        """Return a pool like this one, whose workers load that backend once for all jobs."""
        jobs, timeout, cached = self._count, self._timeout, self.uses_cache
        return Pool(self.interpreter, jobs=jobs, timeout=timeout, use_cache=cached, backend=backend)

    def watch_functions(self) -> None:
        """Have each report tell what it executed. Call this before any job."""
        self._variables[executed.VARIABLE] = "1"

    def executed_by_warm_up(self) -> Executed | None:
        job = Job(mode="warm-up", text="")
        return self.run([job])[job].executed

    def compile_trivially(self, backend: str, device: str | None = None) -> Report:
        """Compile `x + 1`, to see whether that works here now. The cache is not asked."""
        text = _TRIVIAL_COMPILE.format(backend=backend, device=device)
        job = Job(mode="compiled", text=text, file_name="trivial.py", device=device)
        return self._workers.run(job, max(self._timeout, DEFAULT_TIMEOUT * _SLOW_FACTOR))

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
        """Return the cached report. One of a watched run serves an unwatched one too."""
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
        """Return whether the device is there.

        Raise where nothing compiles on it, since every script would be blamed for that.
        """
        report = self.compile_trivially("eager", device)
        if report.status == "no-device":
            return False
        if report.exceptions or not report.graphs:
            ending = report.exceptions[-1].summary if report.exceptions else "it compiled nothing"
            cause = f"a trivial compile {report.detail or 'failed: ' + ending}"
            raise broken_environment(self.interpreter.executable, cause)
        return True


def open_pool(options: Options, preload: Iterable[str] = ()) -> Pool:
    pool = Pool(
        find_interpreter(options.python),
        jobs=options.jobs,
        timeout=options.timeout or DEFAULT_TIMEOUT,
        use_cache=not options.no_cache,
        preload=preload,
    )
    pool.torch.require_registry()
    return pool


def pool_if_any(options: Options, source: TorchSource | None) -> Pool | None:
    """Return the options' pool, or None under `--static` or where only a source is at hand."""
    try:
        return None if options.static else open_pool(options)
    except NoTorchError:
        if source is None:
            raise
        return None


def _in_order(jobs: Iterable[Job]) -> list[Job]:
    """Return the jobs in the order in which to start them.

    One job of each parent goes first, so that the parents start side by side. Then come the slow
    ones, so that none runs alone at the end.
    """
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
