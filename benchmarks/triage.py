"""`triage` on large logs, beside Python reading the same lines and doing nothing.

Times are CPU times of whole processes, so other work on the machine changes them little.
"""

import os
import resource
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import REGTOOL
from registry_tools.corpus.folders import BUNDLED

_BASELINE = "import sys\nfor line in open(sys.argv[1], encoding='utf-8'): pass"
_NOISE = "[rank0]: 2026-01-02 03:04:05 INFO epoch 3 step 1200 loss 2.3147 lr 3.0e-04\n"
_MEGABYTE = 1_000_000


def _write(path: Path, unit: str, megabytes: int) -> Path:
    chunk = unit * max(_MEGABYTE // len(unit), 1)
    with path.open("w", encoding="utf-8") as file:
        for _ in range(round(megabytes * _MEGABYTE / len(chunk))):
            file.write(chunk)
    return path


def _cpu_seconds(command: Sequence[str | Path], status: int = 0) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    ran = subprocess.run(command, capture_output=True, check=False)
    if ran.returncode != status:
        raise subprocess.CalledProcessError(ran.returncode, command, stderr=ran.stderr)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _logged_break(script: str) -> str:
    return subprocess.run(
        [sys.executable, BUNDLED / script],
        env=os.environ | {"TORCH_LOGS": "graph_breaks"},
        capture_output=True,
        text=True,
        check=True,
    ).stderr


def run(scratch: Path) -> None:
    # Two runs have different headers, as neighbouring records of a real log do.
    first, second = _logged_break("gb0170/tensor_if.py"), _logged_break("gb0007/timing.py")
    log = scratch / "triage.log"
    log.write_text(first, encoding="utf-8")
    triage: list[str | Path] = [*REGTOOL, "triage", log]
    _cpu_seconds(triage)  # fills the cache
    start_up = _cpu_seconds(triage)
    print(f"{'one break, which is all start-up':<36}{start_up:7.2f} s")
    trials = {
        "a break in every MB": (first + _NOISE * (_MEGABYTE // len(_NOISE)), 1000, 0),
        "nothing but breaks": (first + second, 200, 0),
        "one line of labels, refused": ("Explanation: Graph break in user code at x ", 10, 2),
    }
    for name, (unit, megabytes, status) in trials.items():
        _write(log, unit, megabytes)
        reading = _cpu_seconds([sys.executable, "-c", _BASELINE, log])
        seconds = _cpu_seconds(triage, status)
        print(
            f"{f'{name}, {megabytes} MB':<36}{seconds:7.2f} s {megabytes / seconds:6.0f} MB/s"
            f"   reading its lines {reading:5.2f} s",
            flush=True,
        )
    log.unlink()
