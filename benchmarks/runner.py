"""The whole corpus in the pool, beside a fresh `python FILE` for each of its scripts."""

import ctypes
import os
import random
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from benchmarks.measure import REGTOOL
from registry_tools.corpus.reader import Case, read_corpus
from registry_tools.corpus.scripts import Script
from registry_tools.execution.pool import Pool, default_jobs
from registry_tools.torches.interpreter import find_interpreter
from registry_tools.verify.running import job_for

_SAMPLE = 40
_PR_SET_CHILD_SUBREAPER = 36


def _scripts() -> list[Script]:
    """Return each reproducer, scenario and fix that can run here on the CPU."""
    interpreter = find_interpreter(sys.executable)

    def can_run(script: Script) -> bool:
        return not (script.unmet_need(interpreter) or script.declared.device)

    cases = [case for case in read_corpus().cases if can_run(case.script)]
    return [each for case in cases for each in (case.script, case.fix) if each and can_run(each)]


def _run_each_once() -> None:
    with Pool(find_interpreter(sys.executable), use_cache=False) as pool:
        reports = pool.run(job_for(Case(None, script), "compiled") for script in _scripts())
    assert all(report.status == "finished" for report in reports.values())


def _cost(commands: Sequence[Sequence[str | Path]], *, check: bool = True) -> tuple[float, float]:
    """Return the seconds of clock and of CPU that the commands take, with all that they start."""

    def run_one(command: Sequence[str | Path]) -> None:
        subprocess.run(command, capture_output=True, check=check)

    before, start = os.times(), time.perf_counter()
    with ThreadPoolExecutor(default_jobs()) as threads:
        list(threads.map(run_one, commands))
    seconds = time.perf_counter() - start
    with suppress(ChildProcessError):
        while os.wait():  # an orphan's time counts only once it has been waited for
            pass
    after = os.times()
    user, system = (after[index] - before[index] for index in (2, 3))
    return seconds, user + system


def run(scratch: Path) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    scripts = _scripts()
    sample = random.Random(0).sample(scripts, _SAMPLE)
    print(f"{len(scripts)} scripts, {default_jobs()} at once.")
    print(f"The first row is a seeded sample of {_SAMPLE}, scaled up. The others run them all.")
    here = Path.cwd()
    os.chdir(scratch)
    # Many reproducers end in an error, as they should.
    plain = _cost([[sys.executable, each.path] for each in sample], check=False)
    os.chdir(here)
    base_clock, base_cpu = (each * len(scripts) / _SAMPLE for each in plain)

    def show(name: str, clock: float, cpu: float) -> None:
        of_clock = f"{clock:7.1f} s {base_clock / clock:6.1f} x"
        print(f"{name:<48}{of_clock}   CPU {cpu:7.1f} s {base_cpu / cpu:6.1f} x", flush=True)

    show("python FILE for each", base_clock, base_cpu)
    show("the pool, each once", *_cost([[sys.executable, "-m", "benchmarks.runner"]]))
    show("corpus run, which adds eager runs and drills", *_cost([[*REGTOOL, "corpus", "run"]]))
    show("the same, cached", *_cost([[*REGTOOL, "corpus", "run"]]))


if __name__ == "__main__":
    _run_each_once()
