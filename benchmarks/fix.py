"""How many breaks `regtool fix` removes.

`python -m benchmarks.fix corpus` tries it on the reproducers for whose break it has a remedy.
`python -m benchmarks.fix PYTHON [NAME...]` tries it on the survey's workloads that break, or on
those of some packages or models. A NAME may also be `training` or `inference`.
"""

import os
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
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
    group: str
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
            yield Program(result.case.script.name, "reproducers", sys.executable, path)


def _workloads(python: str, names: Sequence[str]) -> Iterator[Program]:
    runs = read_results(BUNDLED / SURVEY).runs
    modes = {"training", "inference"}.intersection(names)
    for each in chosen_workloads([name for name in names if name not in modes]):
        if runs[str(each)].sites and (each.mode in modes or not modes):
            file = PROGRAMS / each.program
            yield Program(str(each), each.package, python, file, (each.model, each.mode))


def _removed_by(report: FixReport) -> Counter[str]:
    """Each break that went, under the rewrite at its line, or else the setting for its id."""
    left = Counter((each.gb_id, each.path, each.code) for each in report.after)
    removed = Counter[str]()
    for found in report.before:
        if left[key := (found.gb_id, found.path, found.code)]:
            left[key] -= 1
            continue
        here = (x for x in report.kept if (x.path, x.line) == (found.path, found.line))
        alike = (x for x in report.kept if x.kind == "setting" and x.gb_id == found.gb_id)
        remedy = next(chain(here, alike), None)
        removed[remedy.remedy if remedy else "(went with another break)"] += 1
    removed["(came to light, or moved)"] -= left.total()
    return removed


def _share(name: str, reports: Sequence[FixReport]) -> str:
    before = sum(len(each.before) for each in reports)
    removed = sum(len(each.before) - len(each.after) for each in reports if each.verified)
    return (
        f"{name}: {removed} of {before} breaks removed ({removed / max(before, 1):.0%}) in "
        f"{len(reports)} programs; median {statistics.median(x.runs for x in reports):g} runs"
    )


def run(programs: Sequence[Program]) -> None:
    groups: defaultdict[str, list[FixReport]] = defaultdict(list)
    remedies = Counter[str]()
    with ProcessPoolExecutor(usable_cores()) as pool:
        for program, report in zip(programs, pool.map(_try, programs), strict=True):
            if report is None:
                print(f"{program.name}: could not be tried", flush=True)
                continue
            groups[program.group].append(report)
            remedies.update(_removed_by(report) if report.verified else {})
            figures = f"{len(report.before)} -> {len(report.after)}, {report.runs} runs"
            kept = sorted({each.remedy for each in report.kept})
            print(f"{program.name}: {figures}{', unverified' * (not report.verified)} {kept}")
            sys.stdout.flush()
    for name, reports in {**groups, "All": [*chain(*groups.values())]}.items():
        print(_share(name, reports))
    for name, count in remedies.most_common():
        print(f"{count:4} {name}")


if __name__ == "__main__":
    first, *rest = sys.argv[1:]
    run(list(_reproducers() if first == "corpus" else _workloads(first, rest)))
