"""What `regtool run` adds to a program's compiles and to its steps, in CPU time.

`python -m benchmarks.watching PYTHON [ROUNDS]` times two of the survey's jobs and a tiny step.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import REGTOOL

_JOBS = ("accelerate_sentiment", "diffusion_guidance")
_TINY = """
import torch
weight = torch.ones(4, requires_grad=True)
optimizer = torch.optim.SGD([weight], lr=0.001)
loss = torch.compile(lambda: weight.square().sum(), backend="aot_eager")
for _ in range(3000):
    loss().backward()
    optimizer.step()
    optimizer.zero_grad()
"""
# A step is the median gap between optimizer steps. All else after the imports counts as compiling.
_TIMER = """
import ast, json, runpy, statistics, time
import torch._dynamo
from torch.optim.optimizer import register_optimizer_step_post_hook
for statement in ast.parse(open("job.py").read()).body:
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        exec(ast.unparse(statement), {})
stamps = []
register_optimizer_step_post_hook(lambda *_: stamps.append(time.process_time()))
start = time.process_time()
runpy.run_path("job.py", run_name="__main__")
total = time.process_time() - start
step = statistics.median(b - a for a, b in zip(stamps, stamps[1:]))
with open("times", "w") as file:
    json.dump([total - step * len(stamps), step * 1000], file)
"""
_WAYS: dict[str, tuple[list[str], dict[str, str]]] = {
    "plain": ([], {}),
    "TORCH_TRACE alone": ([], {"TORCH_TRACE": "trace"}),
    "regtool run": ([*REGTOOL, "run", "--"], {}),
}


def _times(python: str, source: str, way: str) -> list[float]:
    prefix, environment = _WAYS[way]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job.py").write_text(source)
        Path(folder, "timer.py").write_text(_TIMER)
        subprocess.run(
            [*prefix, python, "timer.py"],
            cwd=folder,
            env=os.environ | environment,
            capture_output=True,
            check=True,
        )
        return list(json.loads(Path(folder, "times").read_bytes()))


def _summary(values: tuple[float, ...], unit: str) -> str:
    return f"{statistics.median(values):.3f} {unit} ({min(values):.3f} to {max(values):.3f})"


def run(python: str, rounds: str = "3") -> None:
    jobs = {
        name: (Path(__file__).with_name("whole_jobs") / f"{name}.py").read_text() for name in _JOBS
    }
    for name, source in {"a tiny step": _TINY, **jobs}.items():
        # They take turns, to share any noise.
        runs = [{way: _times(python, source, way) for way in _WAYS} for _ in range(int(rounds))]
        for way in _WAYS:
            compiling, step = zip(*(each[way] for each in runs), strict=True)
            costs = f"compiling {_summary(compiling, 's')}, a step {_summary(step, 'ms')}"
            print(f"{name:<22}{way:<19}{costs}", flush=True)


if __name__ == "__main__":
    run(*sys.argv[1:])
