"""How many breaks `regtool fix` removes.

`python -m benchmarks.fix PYTHON [NAME...]` tries it on the survey's workloads that break, or on
those of some packages or models. A NAME may also be `training`, `inference`, `step` for whole
training steps, or `held-out` for the programs that no rewrite was written for.

With `--results DIR`, each program's report is stored as it ends, and a later run reuses it. Delete
a report to try its program again.
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.corpus.folders import BUNDLED
from registry_tools.corpus.survey import SURVEY, read_results
from registry_tools.errors import RegtoolError
from registry_tools.options import Options, usable_cores
from registry_tools.remedies.fixing import fix
from registry_tools.remedies.report import FixReport
from registry_tools.remedies.trials import Limits
from registry_tools.stored import read_model
from registry_tools.survey.workloads import PROGRAMS, Workload, chosen_workloads
from registry_tools.writing import write_atomically

_MODES = {"training", "inference", "step"}
_HELD_OUT = "held-out"


class Program(NamedTuple):
    name: str
    group: str
    python: str
    file: Path
    arguments: tuple[str, ...] = ()
    held_out: bool = False
    is_step: bool = False


Reports = Mapping[Program, FixReport | None]


def _try(program: Program) -> FixReport | None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["OMP_NUM_THREADS"] = "1"
        Path(program.file.name).write_bytes(program.file.read_bytes())
        command = [program.python, program.file.name, *program.arguments]
        try:
            catalogue = recorded_catalogue(Options(python=program.python))
            return fix(command, catalogue, Limits(), lambda _: None).report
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


def _is_step(workload: Workload) -> bool:
    """A `step` of diffusers is a noise scheduler's, and trains nothing."""
    return workload.mode == "step" and workload.package != "diffusers"


def _workloads(python: str, names: Sequence[str]) -> Iterator[Program]:
    runs = read_results(BUNDLED / SURVEY).runs
    modes = _MODES.intersection(names)
    for each in chosen_workloads([name for name in names if name not in {*_MODES, _HELD_OUT}]):
        in_mode = each.mode in modes and (each.mode != "step" or _is_step(each))
        if not runs[str(each)].sites or (modes and not in_mode):
            continue
        if each.held_out or _HELD_OUT not in names:
            file, arguments = PROGRAMS / each.program, (each.model, each.mode)
            yield Program(
                str(each), each.package, python, file, arguments, each.held_out, _is_step(each)
            )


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


def _print_share(name: str, programs: Sequence[Program], tried: Reports) -> None:
    if not programs:
        return
    reports = [report for each in programs if (report := tried[each])]
    before = sum(len(each.before) for each in reports)
    removed = sum(len(each.before) - len(each.after) for each in reports if each.verified)
    parts = [
        f"{removed} of {before} breaks removed ({removed / max(before, 1):.0%}) in "
        f"{len(reports)} programs"
    ]
    if reports:
        parts.append(f"median {statistics.median(each.runs for each in reports):g} runs")
    if failed := len(programs) - len(reports):
        parts.append(f"{failed} more could not be tried")
    print(f"{name}: {'; '.join(parts)}")


def _print_part(title: str, totals: Mapping[str, Sequence[Program]], tried: Reports) -> None:
    """The first of the totals holds all the programs of this part."""
    if not (programs := next(iter(totals.values()))):
        return
    print(f"\n{title}")
    for group in dict.fromkeys(each.group for each in programs):
        _print_share(group, [each for each in programs if each.group == group], tried)
    for name, members in totals.items():
        _print_share(name, members, tried)
    remedies = Counter[str]()
    for report in (tried[each] for each in programs):
        remedies.update(_removed_by(report) if report and report.verified else {})
    for name, count in remedies.most_common():
        print(f"{count:4} {name}")


def _summarize(tried: Reports) -> None:
    seen = [each for each in tried if not each.held_out]
    of_torch = [each for each in seen if each.group == "torch"]
    totals = {
        "All but the held-out": seen,
        "Whole training steps (package torch)": of_torch,
        "Whole training steps (mode step)": [each for each in of_torch if each.is_step],
    }
    _print_part("Programs that the rewrites were written for", totals, tried)
    unseen = [each for each in tried if each.held_out]
    totals = {
        "All held-out": unseen,
        "Held-out training steps": [each for each in unseen if each.is_step],
    }
    _print_part("Held-out programs", totals, tried)


def run(programs: Sequence[Program], results: Path | None = None) -> None:
    tried: dict[Program, FixReport | None] = {}
    with ProcessPoolExecutor(usable_cores()) as pool:
        reports = pool.map(partial(report_on, results), programs)
        for program, report in zip(programs, reports, strict=True):
            tried[program] = report
            if report is None:
                print(f"{program.name}: could not be tried", flush=True)
                continue
            figures = f"{len(report.before)} -> {len(report.after)}, {report.runs} runs"
            kept = sorted({each.remedy for each in report.kept})
            print(f"{program.name}: {figures}{', unverified' * (not report.verified)} {kept}")
            sys.stdout.flush()
    _summarize(tried)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("python", metavar="PYTHON")
    parser.add_argument("names", nargs="*", default=[], metavar="NAME")
    # Made absolute here, because each program is tried in a folder of its own.
    parser.add_argument("--results", type=lambda text: Path(text).absolute(), metavar="DIR")
    given = parser.parse_intermixed_args()
    try:
        if not (programs := list(_workloads(given.python, given.names))):
            parser.error("no program that breaks fits these names")
        run(programs, given.results)
    except RegtoolError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
