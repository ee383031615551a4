"""Whether a trial did what the program does by itself."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from registry_tools.remedies.trials import Trial
from registry_tools.support.terminal import one_line
from registry_tools.triage.runs.reference import IncomparableError, Reference
from registry_tools.verify.behaviour import Difference, beyond_rounding, differences
from registry_tools.verify.values import with_numbers


class Fault(NamedTuple):
    """A fault is a difference that speaks against a plan."""

    words: str
    is_unsafe: bool = False
    """It is a change that `--unsafe-fixes` accepts."""


@dataclass
class TrialReference(Reference):
    """The run of the unchanged program, with which each trial has to agree."""

    first: Trial
    run_in_eager: Callable[[], Trial] | None = None
    """It is given where the first run was compiled."""

    @cached_property
    def _eager(self) -> Trial | None:
        eager = self.run_in_eager and self.run_in_eager()
        return eager if eager and not eager.ending.status else None

    def differences(self, trial: Trial) -> list[Difference]:
        """Return how a trial differs. Where the original is unlike eager, either one counts."""
        expected, actual = self.first.behaviour, trial.behaviour
        values = with_numbers(actual.values, expected.values, trial.plan.numbers)
        actual = replace(actual, values=values)
        if next(differences(expected, actual), None) is None:
            return []
        found = list(differences(expected, actual, self.second.behaviour))
        if found and self._eager:
            also = {each[:2] for each in differences(self._eager.behaviour, actual)}
            found = [each for each in found if each[:2] in also]
            return beyond_rounding(found, expected, actual, self._eager.behaviour)
        return found

    def fault_of(self, trial: Trial) -> Fault | None:
        if trial.ending.status:
            return Fault(str(trial.ending))
        if trial.calls != self.first.calls:
            return Fault(f"it made {trial.calls} compiled calls, not {self.first.calls}")
        if gap := trial.report.unwatched:
            raise IncomparableError(gap.removesuffix("."))
        if len(trial.failures) > len(self.first.failures):
            return Fault(f"a compile failed: {one_line(trial.failures[-1])}")
        for each in sorted(self.differences(trial), key=lambda x: not x.is_wrong):
            words = f"the results differ: {each.words}" if each.aspect == "value" else each.words
            return Fault(words, not each.is_wrong)
        return None
