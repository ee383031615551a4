"""The CPU time of `regtool fix`, as a multiple of that of the plain program.

`python -m benchmarks.fix_speed PYTHON` tries it on every eighth workload of the survey that breaks,
among those of torch and transformers.
"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress

from benchmarks.measure import REGTOOL
from registry_tools.corpus.folders import BUNDLED
from registry_tools.corpus.survey import SURVEY, read_survey
from registry_tools.survey.workloads import PROGRAMS, chosen_workloads


def _cpu_seconds(command: Sequence[str], folder: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    variables = os.environ | {"OMP_NUM_THREADS": "1"}
    subprocess.run(command, cwd=folder, env=variables, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run(python: str) -> None:
    runs, ratios = read_survey(BUNDLED / SURVEY).runs, []
    breaking = [x for x in chosen_workloads(["torch", "transformers"]) if runs[str(x)].sites]
    for each in breaking[::8]:
        # One that needs a further package is left out.
        with tempfile.TemporaryDirectory() as folder, suppress(subprocess.CalledProcessError):
            shutil.copy(PROGRAMS / each.program, folder)
            command = [python, each.program, each.model, each.mode]
            plain = _cpu_seconds(command, folder)
            ratios.append(_cpu_seconds([*REGTOOL, "fix", "--", *command], folder) / plain)
            print(f"{each!s:<50}{plain:6.1f} s{ratios[-1]:6.1f} x", flush=True)
    print(f"Median of {len(ratios)}: {statistics.median(ratios):.1f} x")


if __name__ == "__main__":
    run(sys.argv[1])
