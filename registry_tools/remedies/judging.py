"""Whether a trial did what the program does by itself."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from registry_tools.remedies.outcome import Outcome
from registry_tools.support.terminal import one_line
from registry_tools.verify.behaviour import Difference, beyond_rounding, differences
from registry_tools.verify.values import other_values, with_numbers


class IncomparableError(Exception):
    """Nothing can be verified on this program. It says why."""


class Fault(NamedTuple):
    words: str
    is_unsafe: bool = False
    """It is a change that `--unsafe-fixes` accepts."""


@dataclass
class Reference:
    """The program as it is."""

    first: Outcome
    run_again: Callable[[], Outcome]
    run_in_eager: Callable[[], Outcome] | None = None
    """It is given where the first run was compiled."""

    def __post_init__(self) -> None:
        values = self.first.behaviour.values
        if self.first.ending.status:
            raise IncomparableError(f"by itself {self.first.ending}")
        for key, value in values.items():
            # A closed object may hold a whole model, whose gradients would go unseen too.
            if value.kind == "closed" or (key.part != "state" and value.kind == "unreadable"):
                raise IncomparableError(f"{key} cannot be read ({value.text})")
        if not any(value.numbers or value.dtype for value in values.values()):
            raise IncomparableError("no compiled call was seen to return or to change a number")

    @cached_property
    def second(self) -> Outcome:
        """It tells what changes from run to run. A clock or a name that the program keeps may."""
        second = self.run_again()
        if status := second.ending.status:
            raise IncomparableError(f"one plain run ended with 0, and one with {status}")
        values = self.first.behaviour.values | second.behaviour.values
        for key, words, _ in other_values(self.first.behaviour.values, second.behaviour.values):
            if key.part != "state" or "tensor" in values[key].kind:
                raise IncomparableError(f"two plain runs differ from each other: {words}")
        return second

    def require_repeatable(self) -> Outcome:
        return self.second

    @cached_property
    def _eager(self) -> Outcome | None:
        eager = self.run_in_eager and self.run_in_eager()
        return eager if eager and not eager.ending.status else None

    def differences(self, trial: Outcome) -> list[Difference]:
        """Where the compiled original is itself unlike eager, agreeing with either one counts."""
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

    def fault_of(self, trial: Outcome) -> Fault | None:
        if trial.ending.status:
            return Fault(str(trial.ending))
        if trial.calls != self.first.calls:
            return Fault(f"it made {trial.calls} compiled calls, not {self.first.calls}")
        for gap in (each for each in trial.report.other if each.kind == "unwatched"):
            raise IncomparableError(gap.message.removesuffix("."))
        if len(trial.failures) > len(self.first.failures):
            return Fault(f"a compile failed: {one_line(trial.failures[-1])}")
        for each in sorted(self.differences(trial), key=lambda x: not x.is_wrong):
            words = f"the results differ: {each.words}" if each.aspect == "value" else each.words
            return Fault(words, not each.is_wrong)
        return None
