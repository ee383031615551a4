"""Whether compiling pays: the command in eager beside the command compiled."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from registry_tools.catalogue.pages import Catalogue
from registry_tools.execution.containment.choosing import choose_containment
from registry_tools.remedies.judging import IncomparableError, Reference
from registry_tools.remedies.model import Plan
from registry_tools.remedies.outcome import Outcome
from registry_tools.remedies.timing import MIN_CALLS, SMALLEST_CHANGE
from registry_tools.remedies.trials import Limits, trying
from registry_tools.terminal import one_line
from registry_tools.triage.report import Payoff, TriageReport

_TRIMMED = 0.1


@dataclass
class Comparison:
    pairs: list[tuple[float, float]]
    """The seconds of each call that compiled nothing, in eager and compiled."""
    results_agree: bool | None
    remarks: list[str]

    def payoff(self, report: TriageReport) -> Payoff:
        """The compile time is that of the user's own run, with their caches."""
        cost = round(sum(each.seconds or 0 for each in report.functions), 3)
        payoff = Payoff(
            calls=None,
            results_agree=self.results_agree,
            verdict="unknown",
            compile_seconds=cost,
            remarks=list(self.remarks),
        )
        if not report.frames_compiled:
            payoff.remarks.append("Nothing was compiled.")
        elif len(self.pairs) < MIN_CALLS:
            payoff.remarks.append(f"Timing takes {MIN_CALLS + 1} calls that compile nothing.")
        else:
            # The calls with the oddest ratios met a pause, such as a garbage collection.
            pairs = sorted(self.pairs, key=lambda each: each[0] / each[1])
            cut = math.ceil(len(pairs) * _TRIMMED)
            eager, compiled = map(statistics.fmean, zip(*pairs[cut:-cut], strict=True))
            payoff.eager_ms, payoff.compiled_ms = round(eager * 1e3, 4), round(compiled * 1e3, 4)
            most_gain = sum(was > now for was, now in pairs) >= 0.75 * len(pairs)
            pays = most_gain and eager > SMALLEST_CHANGE * compiled
            payoff.verdict = "pays" if pays else "never"
            payoff.calls = math.ceil(cost / (eager - compiled)) if pays else None
        return payoff


def _agreement(
    eager: Outcome, compiled: Outcome, again: Callable[[], Outcome]
) -> tuple[bool | None, list[str]]:
    try:
        reference = Reference(eager, again)
        if compiled.ending.status:
            return False, [f"Compiled, the command fails: {compiled.ending.last_error_line}"]
        # What it prints or stores beside them, such as its speed, may well differ.
        found = reference.differences(compiled)
        results = (x for x in found if getattr(x.subject, "part", "") in ("result", "gradient"))
        words = next((each.words for each in results if each.is_wrong), None)
        return words is None, [f"The first difference: {words}."] if words else []
    except IncomparableError as error:
        return None, [f"The results cannot be compared: {one_line(str(error), 400)}."]


def compare_with_eager(
    command: Sequence[str],
    catalogue: Catalogue,
    steps: int | None,
    progress: Callable[[str], None],
    *,
    uncontained: bool,
    allow_network: bool,
) -> Comparison:
    """Before the user's own run, so that these start from the same files as that."""
    containment = choose_containment(allow_none=uncontained, allow_network=allow_network)
    progress(f"--payoff first runs the command in eager and compiled. {containment.notice}")
    with trying(command, catalogue, Limits(steps, timeout=None), containment, progress) as trials:
        trials.rounds = 0

        def run(words: str, **orders: Any) -> Outcome:
            trials.tell(words, is_starting=True)
            return trials.run(Plan(), **orders)

        eager, compiled = run("in eager", in_eager=True), run("compiled")
        again = partial(run, "in eager again", in_eager=True, is_second=True)
        agree, remarks = _agreement(eager, compiled, again)
    pairs = [(x, y) for x, y in zip(eager.seconds, compiled.seconds, strict=False) if x and y]
    return Comparison(pairs[1:], agree, [*remarks, *eager.obstacles])
