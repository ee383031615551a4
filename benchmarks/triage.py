"""`triage` on large logs, beside Python reading the same lines and doing nothing."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.measure import REGTOOL, compare, measure
from registry_tools.corpus.reader import BUNDLED

_BASELINE = "import sys\nfor line in open(sys.argv[1], encoding='utf-8'): pass"
_NOISE = "[rank0]: 2026-01-02 03:04:05 INFO epoch 3 step 1200 loss 2.3147 lr 3.0e-04\n"
_MEGABYTE = 1_000_000


def _write(path: Path, unit: str, megabytes: int) -> Path:
    chunk = unit * max(_MEGABYTE // len(unit), 1)
    with path.open("w", encoding="utf-8") as file:
        for _ in range(round(megabytes * _MEGABYTE / len(chunk))):
            file.write(chunk)
    return path


def run(scratch: Path) -> None:
    record = subprocess.run(
        [sys.executable, BUNDLED / "gb0170/tensor_if.py"],
        env=os.environ | {"TORCH_LOGS": "graph_breaks"},
        capture_output=True,
        text=True,
        check=True,
    ).stderr
    sparse = _write(scratch / "sparse.log", record + _NOISE * (_MEGABYTE // len(_NOISE)), 1000)
    costs = compare(
        {
            "reading 1 GB by lines": lambda: measure([sys.executable, "-c", _BASELINE, sparse]),
            "triage, a break in every MB": lambda: measure([*REGTOOL, "triage", sparse]),
        },
        rounds=1,
    )
    print(f"That is {1000 / list(costs.values())[-1].seconds:.0f} MB/s.")
    sparse.unlink()
    hard = {
        "nothing but breaks": record,
        "one line of labels": "Explanation: Graph break in user code at x ",
        "one line of spaces": "Graph break" + " " * 50_000,
    }
    for name, unit in hard.items():
        logs = {size: _write(scratch / f"{size}.log", unit, size) for size in (1, 10)}
        compare(
            {
                f"{name}, {size} MB": partial(measure, [*REGTOOL, "triage", log])
                for size, log in logs.items()
            },
            rounds=1,
        )
