"""What drills find against a plan, on the branches and the data that its trial did not see.

The original is drilled in eager, and the plan under the program's own backend. Where they differ,
the original is drilled under that backend too, so that no remedy is blamed for what torch does.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from registry_tools.remedies.drilling import Calls, Drilled, Drills, Occasion
from registry_tools.remedies.faults import Fault
from registry_tools.remedies.model import ARGUMENT, Plan, Remedy
from registry_tools.remedies.trials import Trial, Trials
from registry_tools.triage.runs.reference import IncomparableError
from registry_tools.verify.behaviour import Difference
from registry_tools.verify.drills import Judge, Played
from registry_tools.verify.values import with_numbers

_MAX_CALLS = 8


@dataclass
class Examined:
    """This is what the drills of one plan found, and what they covered."""

    objections: list[Fault] = field(default_factory=list)
    variations: int = 0
    data: list[str] = field(default_factory=list)
    both_ways: set[int] = field(default_factory=set)
    """The operands that were true, and were false."""
    lines_run: set[tuple[Path, int]] = field(default_factory=set)


class Examiner:
    def __init__(self, trials: Trials, plain: Trial, reference: Trial) -> None:
        self._trials, self._plain, self._reference = trials, plain, reference
        self._drills = Drills(trials)
        self.marks = self._drills.marks
        self._in_eager: dict[object, Drilled] = {}

    def examine(
        self, trial: Trial, *, uncompiled_lines: Mapping[Path, Collection[int]] | None = None
    ) -> Examined:
        """Drill a trial. With `uncompiled_lines` that is done in eager, and those are watched."""
        plan, in_eager = trial.plan, uncompiled_lines is not None
        expected = self._expected(trial)
        self._trials.announce(f"drilling the changes{', uncompiled' if in_eager else ''}")
        actual = self._drills.run(
            *(trial, plan.remedies, _calls_of(expected)),
            in_eager=in_eager,
            numbers=self._numbers(plan),
            lines=uncompiled_lines,
        )
        judge = Judge(expected, actual.played, self._counts)
        compared, went = judge.compared, judge.went
        found = Examined([*self._differing(plan, judge, in_eager)], len(compared))
        if actual.unfinished or not compared:
            variation = next(iter(actual.unfinished or expected)).variation
            found.objections.append(Fault(f"with {variation}, {actual.ending}"))
        elif judge.missing:
            variation = judge.missing[0].variation
            found.objections.append(Fault(f"with {variation}, the call could not be made"))
        forced = self.marks.forcings(*plan.remedies)
        found.both_ways = {number for number, way in went if (number, not way) in went}
        found.data = [*dict.fromkeys(x.variation for x in compared if x.variation not in forced)]
        found.lines_run = actual.lines_run
        return found

    def _numbers(self, plan: Plan) -> list[str]:
        """Return patterns for the values that were numbers, and that the plan makes tensors."""
        values = self._plain.behaviour.values.items()
        paths = {key.path for key, value in values if value.kind in ("float", "int")}
        of_arguments = [f"^{re.escape(x)}$" for x in sorted(paths) if re.match(ARGUMENT, x)]
        return [x for each in plan.numbers for x in (of_arguments if each == ARGUMENT else [each])]

    def _expected(self, trial: Trial) -> dict[Occasion, Played]:
        """Return what the original does. Only a call that compiles can take a way that is new."""
        remedies = trial.plan.remedies
        compiling = [*sorted(trial.compiling_calls), *sorted(self._plain.compiling_calls), 1]
        calls = [*dict.fromkeys(compiling)][:_MAX_CALLS]
        forcings = self.marks.forcings(*remedies)
        key = frozenset(calls), frozenset(forcings), trial.plan.has_rewrite
        if key not in self._in_eager:
            self._trials.announce("drilling the original")
            self._in_eager[key] = self._drills.run(
                self._reference, remedies, dict.fromkeys(calls), in_eager=True
            )
        played, ending, unfinished, _ = self._in_eager[key]
        if unfinished or not played:
            when = f", with {unfinished[0].variation}" if unfinished else ""
            raise IncomparableError(f"the original did not survive its drill{when}: {ending}")
        return {
            key: each
            for key, each in played.items()
            if key.variation not in forcings or each.went & forcings[key.variation].items()
        }

    def _counts(self, difference: Difference) -> bool:
        """Return whether it matters: being a view does only if the program writes to the result."""
        names = {*str(difference.subject).split(" is ")}
        return difference.aspect != "sharing" or bool(self._reference.changed_later & names)

    def _differing(self, plan: Plan, judge: Judge[Occasion], in_eager: bool) -> Iterator[Fault]:
        for key in judge.compared:
            was, now = judge.expected[key].behaviour, judge.actual[key].behaviour
            now.values = with_numbers(now.values, was.values, plan.numbers)
        differing = list(filter(judge.differences, judge.compared))
        again = self._original_again(plan.remedies, differing, in_eager) if differing else {}
        for key in differing:
            found = judge.differences(key, again.get(key))
            for each in sorted(found, key=lambda x: not x.is_wrong)[:1]:
                yield Fault(f"with {key.variation}, {each.words}", not each.is_wrong)

    def _original_again(
        self, remedies: Sequence[Remedy], wanted: Collection[Occasion], in_eager: bool
    ) -> dict[Occasion, Played]:
        in_eager = in_eager or self._plain.died_compiling
        words = "again" if in_eager else "compiled"
        self._trials.announce(f"drilling the original, {words}")
        calls = _calls_of(wanted)
        return self._drills.run(self._plain, remedies, calls, in_eager=in_eager).played


def _calls_of(wanted: Collection[Occasion]) -> Calls:
    """Return the variations of each call, the same for all processes, which may wait for others."""
    return {
        call: sorted({each.variation for each in wanted if each.call == call})
        for call in {each.call for each in wanted}
    }
