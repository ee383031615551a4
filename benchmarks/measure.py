"""Timing whole processes."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

REGTOOL = [sys.executable, "-m", "registry_tools"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def _tree_megabytes(pid: int) -> float:
    """Of a process and all below it. Pages that forks share count once."""
    total = 0.0
    with suppress(OSError, IndexError):
        total = (
            int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
        )
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(map(_tree_megabytes, map(int, children.read_text().split())))
    return total


def measure(command: Sequence[str | Path], *, whole_tree: bool = False) -> Cost:
    start, peak = time.perf_counter(), 0.0
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    while True:
        ended, status, usage = os.wait4(process.pid, os.WNOHANG if whole_tree else 0)
        if ended:
            break
        peak = max(peak, _tree_megabytes(process.pid))
        time.sleep(0.1)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, peak or usage.ru_maxrss / 1024)


def compare(trials: Mapping[str, Callable[[], Cost]], rounds: int) -> dict[str, Cost]:
    """Print each trial's median beside the first one's. They take turns, to share any noise."""
    runs = [[trial() for trial in trials.values()] for _ in range(rounds)]
    medians = {
        name: Cost(
            statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs)
        )
        for name, costs in zip(trials, zip(*runs, strict=True), strict=True)
    }
    baseline = next(iter(medians.values()))
    for name, (seconds, megabytes) in medians.items():
        memory = f"{megabytes:7.0f} MB" if megabytes else ""
        print(
            f"{name:<42}{seconds:8.2f} s {seconds / baseline.seconds:8.3f} x {memory}", flush=True
        )
    return medians
