"""90 scripts of the corpus in the pool, beside a fresh `python FILE` for each."""

import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.measure import Cost, compare, measure
from registry_tools.corpus.reader import read_corpus
from registry_tools.execution.pool import default_jobs
from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source

_SCRIPTS = 90
_POOL = """
import pathlib, sys
from registry_tools.corpus.reader import Case
from registry_tools.corpus.scripts import read_script
from registry_tools.verify.running import job_for
from registry_tools.execution.pool import Pool
from registry_tools.torches.interpreter import find_interpreter
with Pool(find_interpreter(sys.executable)) as pool:
    scripts = map(read_script, map(pathlib.Path, sys.argv[1:]))
    reports = pool.run(job_for(Case(None, script), "compiled") for script in scripts)
assert all(report.status == "finished" for report in reports.values())
"""


def _fresh(paths: list[Path], jobs: int) -> Cost:
    def run_one(path: Path) -> None:
        subprocess.run([sys.executable, path], capture_output=True, check=False)

    start = time.perf_counter()
    with ThreadPoolExecutor(jobs) as threads:
        list(threads.map(run_one, paths))
    return Cost(time.perf_counter() - start, 0)


def run(scratch: Path) -> None:
    release = find_source(Options(python=sys.executable)).version
    scripts = [case.script for case in read_corpus().cases if case.gb_id]
    paths = random.Random(0).sample(
        [each.path for each in scripts if each.applies_to(release)], _SCRIPTS
    )
    pool: list[str | Path] = [sys.executable, "-c", _POOL, *paths]
    jobs = default_jobs()
    compare(
        {
            f"a fresh process each, {jobs} at once": lambda: _fresh(paths, jobs),
            f"the pool, {jobs} workers": lambda: measure(pool, whole_tree=True),
            "the pool, cached": lambda: measure(pool),
        },
        rounds=1,
    )
