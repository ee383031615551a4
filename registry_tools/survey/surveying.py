"""Running the models, storing the facts, and checking the messages against the registry."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from registry_tools.corpus.reader import Case, Corpus
from registry_tools.corpus.scripts import Script, installed_version
from registry_tools.corpus.survey import SurveyResults, SurveyRun, model_of, read_survey
from registry_tools.lint.engine import find_rule, run_rules
from registry_tools.lint.findings import LintReport
from registry_tools.messages.identify import Identifier
from registry_tools.registry.opening import open_linked
from registry_tools.registry.reader import read_registry
from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options
from registry_tools.support.stored import json_in_rows
from registry_tools.support.terminal import plural
from registry_tools.support.writing import write_atomically
from registry_tools.survey.running import run_workloads, sites_in
from registry_tools.survey.workloads import PROGRAMS, Workload, chosen_workloads
from registry_tools.torches.interpreter import Interpreter, find_interpreter
from registry_tools.torches.source import TorchSource
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.corpus_run import CorpusRun, Observations
from registry_tools.verify.runs import Run

_RULES = ("unregistered-break", "runtime-drift")
_RAN_TO_THE_END = ("compiled", "break-resumed", "break-skipped", "recompile-limit")


def survey(
    options: Options, only: Sequence[str], output: Path, progress: Callable[[str], None]
) -> LintReport:
    """Run the workloads of these packages or models, or all, and add their sites to `output`."""
    workloads, interpreter = chosen_workloads(only), find_interpreter(options.python)
    torch, python = TorchSource.at(interpreter.torch_root), interpreter.python_version
    results = _open_results(output, python, _versions(workloads, interpreter))
    linked = open_linked(options, torch)
    # Sites have the ids of the torch that ran, whichever registry is checked.
    identifier = Identifier(read_registry(torch.require_registry()).id_of_type)
    runs: dict[Workload, Run] = {}
    for some in run_workloads(workloads, options, identifier):
        for each, run in some.items():
            results.runs[str(each)] = SurveyRun(outcome=run.outcome, sites=sorted(sites_in(run)))
        head = results.model_dump()
        write_atomically(output, json_in_rows(head, "runs", head.pop("runs")))
        runs |= some
        progress(f"{len(runs)} of {len(workloads)} runs are done.")
    cases = list(_as_cases(runs, Identifier(linked.registry.id_of_type)))
    observed = Observations(CorpusRun(Corpus([PROGRAMS]), cases, torch, python), {}, [])
    report = run_rules(map(find_rule, _RULES), linked, observed=observed)
    report.notices = [
        f"Checked {plural(len(cases), 'message')} of {plural(len(runs), 'run')} on {torch.label}.",
        *(
            f"{x} {run.describe()}."
            for x, run in runs.items()
            if run.outcome not in _RAN_TO_THE_END
        ),
        f"{_totals(runs)}: {output}",
    ]
    return report


def _versions(workloads: Sequence[Workload], interpreter: Interpreter) -> dict[str, str]:
    wanted = sorted({"torch", *(each.package for each in workloads)})
    versions = {name: installed_version(name, interpreter) or "" for name in wanted}
    if missing := [name for name, version in versions.items() if not version]:
        raise RegtoolError(
            f"{interpreter.executable} lacks {', '.join(missing)}. Install what is missing, name "
            "another interpreter with --python, or choose packages with --only."
        )
    return versions


def _open_results(path: Path, python: str, versions: dict[str, str]) -> SurveyResults:
    """Return the file's earlier results, without the runs that were made with other versions."""
    results = SurveyResults(version=1, python=python, packages={}, runs={})
    earlier = read_survey(path) if path.exists() else results
    changed = {name for name, each in versions.items() if earlier.packages.get(name) != each}
    if "torch" not in changed and earlier.python == python:
        results.packages = earlier.packages
        results.runs = {k: run for k, run in earlier.runs.items() if k.split()[0] not in changed}
    results.packages |= versions
    return results


def _as_cases(runs: Mapping[Workload, Run], identifier: Identifier) -> Iterator[CaseResult]:
    """Yield a case for each message, as though a reproducer had given just that."""
    for workload, run in runs.items():
        script = Script(PROGRAMS / workload.program, str(workload))
        for sighting in Run(run.report, identifier).sightings:
            alone = Run(run.report, identifier)
            alone.sightings = [sighting]
            yield CaseResult(Case(sighting.gb_id, script), compiled=alone)


def _totals(runs: Mapping[Workload, Run]) -> str:
    models = {model_of(str(each)) for each in runs}
    broken = {model_of(str(each)) for each, run in runs.items() if run.sightings}
    sites = {site for run in runs.values() for site in sites_in(run)}
    return f"{len(broken)} of {plural(len(models), 'model')} broke, at {plural(len(sites), 'site')}"
