"""How many breaks `regtool fix` removes.

`python -m benchmarks.fix corpus` tries it on the reproducers for whose break it has a remedy.
`python -m benchmarks.fix PYTHON [NAME...]` tries it on the survey's workloads that break, or on
those of some packages or models. A NAME may also be `training` or `inference`.
"""

import os
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.corpus.reader import BUNDLED
from registry_tools.corpus.survey import SURVEY, read_results
from registry_tools.errors import RegtoolError
from registry_tools.opening import open_pool
from registry_tools.options import Options, usable_cores
from registry_tools.remedies.fixing import Limits, fix
from registry_tools.remedies.model import Plan, Site
from registry_tools.remedies.proposals import Proposer
from registry_tools.remedies.report import FixReport
from registry_tools.survey.workloads import PROGRAMS, chosen_workloads
from registry_tools.verify.corpus_run import run_corpus


class Program(NamedTuple):
    name: str
    python: str
    file: Path
    arguments: tuple[str, ...] = ()


def _try(program: Program) -> FixReport | None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["OMP_NUM_THREADS"] = "1"
        Path(program.file.name).write_bytes(program.file.read_bytes())
        command = [program.python, program.file.name, *program.arguments]
        try:
            catalogue = recorded_catalogue(Options(python=program.python))
            return fix(command, catalogue, Limits(), lambda _: None).report
        except RegtoolError:
            return None
        finally:
            os.chdir(tempfile.gettempdir())


def _reproducers() -> Iterator[Program]:
    """Where nothing is proposed for a script's breaks, `fix` ends with them all."""
    catalogue = recorded_catalogue(Options())
    with open_pool(Options()) as pool:
        results = run_corpus(catalogue.corpus, pool, catalogue.linked.registry).results
    print(f"{sum(each.reproduced for each in results)} scripts reproduce their break.")
    for result in (each for each in results if each.reproduced and each.compiled):
        path = result.case.script.path
        os.chdir(path.parent)
        seen = result.compiled.sightings if result.compiled else []
        for each in seen:  # the runner's own frames are in the stack
            each.record.frames = [x for x in each.record.frames if "registry_tools" not in x.path]
        sites = [Site(x.gb_id, x.record, SourceReader().clues(x.record)) for x in seen]
        if Proposer(pool.torch.root).propose(sites, Plan(), ()):
            yield Program(result.case.script.name, sys.executable, path)


def _workloads(python: str, names: Sequence[str]) -> Iterator[Program]:
    runs = read_results(BUNDLED / SURVEY).runs
    modes = {"training", "inference"}.intersection(names)
    for each in chosen_workloads([name for name in names if name not in modes]):
        if runs[str(each)].sites and (each.mode in modes or not modes):
            yield Program(str(each), python, PROGRAMS / each.program, (each.model, each.mode))


def run(programs: Sequence[Program]) -> None:
    before = after = 0
    runs, remedies = [], Counter[str]()
    with ProcessPoolExecutor(usable_cores()) as pool:
        for program, report in zip(programs, pool.map(_try, programs), strict=True):
            if report is None:
                print(f"{program.name}: could not be tried", flush=True)
                continue
            left = len(report.after if report.verified else report.before)
            kept = sorted({each.remedy for each in report.kept if report.verified})
            before, after = before + len(report.before), after + left
            runs.append(report.runs)
            remedies.update(kept)
            figures = f"{len(report.before)} -> {left}, {report.runs} runs"
            print(
                f"{program.name}: {figures}{'' if report.verified else ', unverified'} {kept}",
                flush=True,
            )
    print(f"{before - after} of {before} breaks removed; median {statistics.median(runs)} runs.")
    for name, count in remedies.most_common():
        print(f"{count:4} programs kept {name}")


if __name__ == "__main__":
    first, *rest = sys.argv[1:]
    run(list(_reproducers() if first == "corpus" else _workloads(first, rest)))
