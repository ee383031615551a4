"""The library's entry point: run the models, store the facts, and check the registry."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from registry_tools.corpus.survey import model_of
from registry_tools.lint.findings import LintReport
from registry_tools.messages.identify import Identifier
from registry_tools.support.options import Options
from registry_tools.support.terminal import plural
from registry_tools.survey.checking import check_messages
from registry_tools.survey.running import (
    add_runs,
    open_results,
    run_workloads,
    sites_in,
    versions_of,
)
from registry_tools.survey.workloads import Workload, chosen_workloads
from registry_tools.torches.interpreter import find_interpreter
from registry_tools.torches.source import TorchSource
from registry_tools.verify.inputs import open_linked
from registry_tools.verify.runs import Run

_RAN_TO_THE_END = ("compiled", "break-resumed", "break-skipped", "recompile-limit")


def survey(
    options: Options, only: Sequence[str], output: Path, progress: Callable[[str], None]
) -> LintReport:
    workloads, interpreter = chosen_workloads(only), find_interpreter(options.python)
    results = open_results(output, interpreter.python_version, versions_of(workloads, interpreter))
    torch = TorchSource.at(interpreter.torch_root)
    linked = open_linked(replace(options, registry=None), torch)
    runs: dict[Workload, Run] = {}
    for some in run_workloads(workloads, options, Identifier(linked.registry.id_of_type), progress):
        add_runs(results, some, output)
        runs |= some
    report = check_messages(runs, open_linked(options, torch), torch, interpreter.python_version)
    models = {model_of(str(each)) for each in runs}
    broken = {model_of(str(each)) for each, run in runs.items() if run.sightings}
    sites = {site for run in runs.values() for site in sites_in(run)}
    report.notices += [
        f"{each} {run.describe()}."
        for each, run in runs.items()
        if run.outcome not in _RAN_TO_THE_END
    ]
    report.notices.append(
        f"{len(broken)} of {plural(len(models), 'model')} break, "
        f"at {plural(len(sites), 'site')}: {output}"
    )
    return report
