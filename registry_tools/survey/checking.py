"""Real messages, put through the rules that compare a message with the registry."""

from collections.abc import Iterator, Mapping

from registry_tools.corpus.reader import Case, Corpus
from registry_tools.corpus.scripts import Script
from registry_tools.lint.engine import find_rule, run_rules
from registry_tools.lint.findings import LintReport
from registry_tools.registry.links import LinkedRegistry
from registry_tools.survey.workloads import PROGRAMS, Workload
from registry_tools.torches.source import TorchSource
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.corpus_run import CorpusRun
from registry_tools.verify.observing import Observations
from registry_tools.verify.runs import Run

_RULES = ("unregistered-break", "runtime-drift")


def _as_cases(runs: Mapping[Workload, Run]) -> Iterator[CaseResult]:
    """One for each message, as though a reproducer had given just that."""
    for workload, run in runs.items():
        script = Script(PROGRAMS / workload.program, str(workload))
        for sighting in run.sightings:
            alone = Run(run.report, run.identifier)
            alone.sightings = [sighting]
            yield CaseResult(Case(sighting.gb_id, script), compiled=alone)


def check_messages(
    runs: Mapping[Workload, Run], linked: LinkedRegistry, torch: TorchSource, python: str
) -> LintReport:
    cases = list(_as_cases(runs))
    observed = Observations(CorpusRun(Corpus([PROGRAMS]), cases, torch, python), {}, [])
    report = run_rules(map(find_rule, _RULES), linked, observed=observed)
    report.notices = [f"Checked {len(cases)} messages of {len(runs)} runs on {torch.label}."]
    return report
