"""Running the workloads, and reducing each run to its sites."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from packaging.utils import canonicalize_name

from registry_tools.corpus.survey import SurveyResults, SurveyRun, read_results
from registry_tools.messages.identify import Identifier
from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options
from registry_tools.support.stored import json_in_rows
from registry_tools.support.writing import write_atomically
from registry_tools.survey.workloads import PRELOADED, Workload
from registry_tools.torches.interpreter import Interpreter
from registry_tools.usercode.places import portable_path
from registry_tools.verify.inputs import open_pool
from registry_tools.verify.runs import Run, Sighting

_AT_ONCE = 32


def versions_of(workloads: Sequence[Workload], interpreter: Interpreter) -> dict[str, str]:
    installed = {canonicalize_name(name): each for name, each in interpreter.packages.items()}
    wanted = sorted({"torch", *(each.package for each in workloads)})
    if missing := [name for name in wanted if canonicalize_name(name) not in installed]:
        raise RegtoolError(
            f"{interpreter.executable} lacks {', '.join(missing)}. Install what is missing, name "
            "another interpreter with --python, or choose packages with --only."
        )
    return {name: installed[canonicalize_name(name)] for name in wanted}


def run_workloads(
    workloads: Sequence[Workload],
    options: Options,
    identifier: Identifier,
    progress: Callable[[str], None] = lambda _: None,
) -> Iterator[dict[Workload, Run]]:
    """A few at a time. Each run is cached as it ends, which lets a survey be resumed."""
    done = 0
    for package, members in groupby(workloads, lambda each: each.package):
        waiting = list(members)
        with open_pool(options, PRELOADED.get(package, (package,))) as pool:
            for start in range(0, len(waiting), _AT_ONCE):
                jobs = {each: each.job for each in waiting[start : start + _AT_ONCE]}
                reports = pool.run(jobs.values(), package)
                done += len(jobs)
                progress(f"{done} of {len(workloads)} runs are done.")
                yield {each: Run(reports[job], identifier) for each, job in jobs.items()}


def sites_in(run: Run) -> dict[str, Sighting]:
    """Of breaks that are chained in one record, the first is the cause."""
    found: dict[str, Sighting] = {}
    for each in run.sightings:
        if each.gb_id and each.message is each.record.messages[0] and (place := each.record.place):
            found.setdefault(f"{each.gb_id} {portable_path(place.path)}:{place.line}", each)
    return found


def open_results(path: Path, python: str, versions: dict[str, str]) -> SurveyResults:
    """Earlier runs stay, unless they were made with other versions."""
    results = SurveyResults(version=1, python=python, packages={}, runs={})
    earlier = read_results(path) if path.exists() else results
    changed = {name for name, each in versions.items() if earlier.packages.get(name) != each}
    if "torch" not in changed and earlier.python == python:
        results.packages = earlier.packages
        results.runs = {k: run for k, run in earlier.runs.items() if k.split()[0] not in changed}
    results.packages |= versions
    return results


def add_runs(results: SurveyResults, runs: dict[Workload, Run], path: Path) -> None:
    for workload, run in runs.items():
        results.runs[str(workload)] = SurveyRun(outcome=run.outcome, sites=sorted(sites_in(run)))
    head = results.model_dump()
    write_atomically(path, json_in_rows(head, "runs", head.pop("runs")))
