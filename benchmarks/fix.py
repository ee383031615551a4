"""How much time `regtool fix` saves under Inductor, beside accelerate's `compile_regions`.

`python -m benchmarks.fix PYTHON [NAME...]` tries it on deep models of transformers, or on those
named. A NAME may also be `held-out` or `tuned-on`.

With `--results DIR`, each report is stored as it ends, and a later run reuses it.
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.remedies.fixing import Wishes, fix
from registry_tools.remedies.report import FixReport
from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options, usable_cores
from registry_tools.support.stored import read_model
from registry_tools.support.writing import write_atomically
from registry_tools.survey.workloads import PROGRAMS
from registry_tools.triage.runs.runner import Limits

_MODELS = {
    "tuned-on": [
        *("llama/causal training", "vit/image training", "bert/masked inference"),
        *("gpt2/causal inference", "t5/translate inference", "distilbert/masked training"),
        *("opt/causal inference", "wav2vec2/ctc inference"),
    ],
    # These were named before any was run, and no remedy was written with them in view.
    "held-out": [
        *("qwen2/causal inference", "roberta/masked training", "dinov2/image inference"),
        "bart/translate inference",
    ],
}


class Program(NamedTuple):
    name: str
    python: str
    file: Path
    arguments: tuple[str, ...] = ()
    max_runs: int = Limits.max_runs
    unsafe: bool = False


def _try(program: Program) -> FixReport | None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["OMP_NUM_THREADS"] = "1"
        Path(program.file.name).write_bytes(program.file.read_bytes())
        command = [program.python, program.file.name, *program.arguments]
        limits, wishes = Limits(max_runs=program.max_runs), Wishes(unsafe=program.unsafe)
        try:
            catalogue = recorded_catalogue(Options(python=program.python))
            return fix(command, catalogue, limits, lambda _: None, wishes).report
        except RegtoolError as error:
            print(f"{program.name}: {error}", file=sys.stderr)
            return None
        finally:
            os.chdir(tempfile.gettempdir())


def report_on(results: Path | None, program: Program) -> FixReport | None:
    """A failure is not stored, so that the next run tries the program again."""
    if results is None:
        return _try(program)
    stored = results / (re.sub(r"[^\w.-]", "_", program.name) + ".json")
    if stored.exists():
        return read_model(stored, FixReport, "Delete it.")
    if report := _try(program):
        write_atomically(stored, report.model_dump_json(indent=2, by_alias=True).encode())
    return report


class Ratios(NamedTuple):
    """Of the times with the whole model compiled. A step is first set beside its own eager step."""

    compile: float
    step: float
    share: float


def _ratios(whole: FixReport, other: FixReport) -> Ratios | None:
    was, now = whole.timing, other.timing
    if not (was and now and was.eager_ms and now.eager_ms and other.share_after):
        return None
    step = (now.after.median / now.eager_ms) / (was.before.median / was.eager_ms)
    return Ratios(
        other.compile_seconds_after / whole.compile_seconds_before, step, other.share_after
    )


def _row(name: str, *found: Ratios | None) -> str:
    cells = (f"{x.compile:8.2f}{x.step:6.2f}{x.share:6.0%}" if x else f"{'?':>20}" for x in found)
    return f"{name:<28}{''.join(cells)}"


def run(python: str, names: Sequence[str], results: Path | None) -> None:
    models = {
        model: part
        for part, members in _MODELS.items()
        for model in members
        if not names or {part, model.partition("/")[0]} & {*names}
    }
    file, programs = PROGRAMS / "deep_models.py", []
    for model in models:
        programs.append(Program(model, python, file, (*model.split(),)))
        # Two runs allow no trial, but a repeat if Inductor first has to set itself up.
        programs.append(
            Program(f"{model} accelerate", python, file, (*model.split(), "accelerate"), 2)
        )
    print(f"{'Compile, step, in graphs':<28}{'regtool fix':>20}{'accelerate':>20}")
    found = {}
    with ProcessPoolExecutor(usable_cores()) as pool:
        reports = pool.map(partial(report_on, results), programs)
        for model, ours, theirs in zip(models, reports, reports, strict=True):
            found[model] = [_ratios(ours, x) if ours and x else None for x in (ours, theirs)]
            kept = [f"{x.remedy[:40]} {x.subject}" for x in ours.kept] if ours else []
            seconds = f"{ours.compile_seconds_before:.0f} s" if ours else ""
            print(_row(model, *found[model]), seconds, *kept, flush=True)
    for title in (*dict.fromkeys(models.values()), "all"):
        rows = [found[model] for model, part in models.items() if title in (part, "all")]
        columns = ([*filter(None, column)] for column in zip(*rows, strict=True))
        medians = (
            Ratios(*map(statistics.median, zip(*x, strict=True))) if x else None for x in columns
        )
        print(_row(f"Median of {title}", *medians))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("python", metavar="PYTHON")
    parser.add_argument("names", nargs="*", default=[], metavar="NAME")
    # Made absolute here, because each program is tried in a folder of its own.
    parser.add_argument("--results", type=lambda text: Path(text).absolute(), metavar="DIR")
    given = parser.parse_intermixed_args()
    run(given.python, given.names, given.results)


if __name__ == "__main__":
    main()
