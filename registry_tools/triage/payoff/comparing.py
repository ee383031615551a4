"""The library's entry point: the command in eager beside the command compiled."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from registry_tools.catalogue.pages import Catalogue
from registry_tools.execution.containment.choosing import choose_containment
from registry_tools.support.terminal import one_line
from registry_tools.triage.payoff.agreement import (
    HALF_PRECISIONS,
    Diagnosis,
    differences,
    precisions_of,
)
from registry_tools.triage.payoff.phases import phase_of_calls, phases
from registry_tools.triage.report import Payoff, TriageReport
from registry_tools.triage.runs.outcome import MIN_CALLS, Outcome
from registry_tools.triage.runs.reference import IncomparableError, Reference
from registry_tools.triage.runs.runner import Limits, Runner
from registry_tools.verify.values import OtherValue


def compare_with_eager(
    command: Sequence[str],
    catalogue: Catalogue,
    steps: int | None,
    progress: Callable[[str], None],
    *,
    uncontained: bool,
    allow_network: bool,
) -> Payoff:
    """Return the comparison. Call it before the user's own run, which may change their files."""
    containment = choose_containment(allow_none=uncontained, allow_network=allow_network)
    progress(f"--payoff first runs the command in eager and compiled. {containment.notice}")
    payoff = Payoff(
        calls=None, results_agree=None, verdict="unknown", compile_seconds=0, remarks=[]
    )
    limits = Limits(steps, timeout=None)
    with Runner.open(command, catalogue, limits, containment, progress) as runner:
        runner.rounds = 0
        eager = _run(runner, "in eager", in_eager=True)
        try:
            again = partial(_run, runner, "in eager again", in_eager=True, is_second=True)
            _compare(payoff, eager, again, runner)
        except IncomparableError as error:
            payoff.remarks.append(f"The results cannot be compared: {one_line(str(error), 400)}.")
    payoff.remarks += eager.obstacles
    return payoff


def with_cost(payoff: Payoff, report: TriageReport) -> Payoff:
    """Add the compile time of the user's own run, which has their caches, and the verdict."""
    cost = report.compile_seconds
    payoff = payoff.model_copy(update={"compile_seconds": cost}, deep=True)
    if not report.frames_compiled:
        payoff.remarks.append("Nothing was compiled.")
        return payoff
    for main in payoff.phases[:1]:
        if main.eager_ms is None or main.compiled_ms is None:
            payoff.remarks.append(f"Timing takes {MIN_CALLS + 1} steps that compile nothing.")
            continue
        eager, compiled = (x * main.steps / main.calls for x in (main.eager_ms, main.compiled_ms))
        payoff.verdict = main.verdict
        payoff.eager_ms, payoff.compiled_ms = round(eager, 4), round(compiled, 4)
        if main.verdict == "pays":
            payoff.calls = math.ceil(cost * 1e3 / (eager - compiled))
    return payoff


def _run(
    runner: Runner,
    words: str,
    backend: str | None = None,
    settings: Sequence[str] = (),
    **orders: Any,
) -> Outcome:
    runner.announce(words)
    return runner.observe(stage={"backend": backend, "settings": list(settings)}, **orders)


def _compare(payoff: Payoff, eager: Outcome, again: Callable[[], Outcome], runner: Runner) -> None:
    if eager.ending.status:
        raise IncomparableError(f"in eager {eager.ending}")
    compiled = _run(runner, "compiled")
    if compiled.ending.status:
        payoff.results_agree = False
        payoff.remarks.append(f"Compiled, the command fails: {compiled.ending.last_error_line}")
        return
    payoff.phases = list(phases(eager, compiled)) if compiled.backends else []
    reference = Reference(eager, again)
    found = differences(reference, compiled)
    payoff.results_agree = not found
    payoff.covered = eager.covered
    if not found:
        coarsest = [each for each in HALF_PRECISIONS if each in precisions_of(eager)][:1]
        payoff.remarks += [f"That is to the precision of {x}, which it uses." for x in coarsest]
        return

    def run(backend: str | None, settings: list[str]) -> Outcome:
        words = "; ".join(each for each in settings if " = " in each) or f"the backend {backend}"
        return _run(runner, f"with {words}", backend, settings, warm_from=compiled)

    payoff.remarks.append(_first_difference(found[0], eager))
    diagnosis = Diagnosis(reference, compiled, run)
    payoff.first_stage = diagnosis.first_stage()
    payoff.agrees_with = diagnosis.restoring(payoff.first_stage)


def _first_difference(found: OtherValue, eager: Outcome) -> str:
    key, words, _ = found
    phase = phase_of_calls(eager).get((key.process, key.when))
    where = f", in {phase}" if phase else ""
    return f"The first difference{where}: {words}."
