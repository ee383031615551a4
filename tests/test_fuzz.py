"""Random functions. `python -m benchmarks.fuzz` runs as many as you like."""

import re
import sys
from pathlib import Path

from conftest import process


def test_no_rewrite_that_is_kept_differs_from_its_original():
    # In a process of its own, since a drill hooks into logging for good.
    done = process(
        sys.executable, "-m", "benchmarks.fuzz", "10", "25", cwd=Path(__file__).parents[1]
    )
    assert done.returncode == 0, done.stdout + done.stderr
    kept = set(re.findall(r"(\S+) was kept", done.stdout))
    assert kept >= {"in-graph", "conditional"} and "failed its drill" in done.stdout
