"""What drills find against a plan, on the branches and the data that its trial did not see.

The original is drilled in eager, and the plan under the program's own backend. Where they differ,
the original is drilled under that backend too, so that no remedy is blamed for what torch does.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from registry_tools.remedies.drilling import Calls, Drilled, Drills, Occasion, Played
from registry_tools.remedies.judging import Fault
from registry_tools.remedies.model import ARGUMENT, Plan, Remedy
from registry_tools.remedies.trials import Trial, Trials
from registry_tools.triage.runs.reference import IncomparableError
from registry_tools.verify.behaviour import Behaviour, Difference, beyond_rounding, differences
from registry_tools.verify.values import with_numbers

_MAX_CALLS = 8


@dataclass
class Examined:
    """What the drills of one plan found, and what they covered."""

    objections: list[Fault] = field(default_factory=list)
    scenarios: int = 0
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
        """With `uncompiled_lines` the plan is drilled in eager, and those lines are watched."""
        plan, in_eager = trial.plan, uncompiled_lines is not None
        expected = self._expected(trial)
        self._trials.announce(f"drilling the changes{', uncompiled' if in_eager else ''}")
        actual = self._drills.run(
            *(trial, plan.remedies, _calls_of(expected)),
            in_eager=in_eager,
            numbers=self._numbers(plan),
            lines=uncompiled_lines,
        )
        compared = {key: each for key, each in expected.items() if key in actual.played}
        found = Examined([*self._differing(plan, compared, actual, in_eager)], len(compared))
        if actual.unfinished or not compared:
            scenario = next(iter(actual.unfinished or expected)).scenario
            found.objections.append(Fault(f"with {scenario}, {actual.ending}"))
        elif missing := next((key for key in expected if key not in compared), None):
            found.objections.append(Fault(f"with {missing.scenario}, the call could not be made"))
        went = {way for each in compared.values() for way in each.went}
        forced = self.marks.forcings(*plan.remedies)
        found.both_ways = {number for number, way in went if (number, not way) in went}
        found.data = [x for x in dict.fromkeys(key.scenario for key in compared) if x not in forced]
        found.lines_run = actual.lines_run
        return found

    def _numbers(self, plan: Plan) -> list[str]:
        """Of the arguments, only those count that were numbers, and no tensor from the start."""
        values = self._plain.behaviour.values.items()
        paths = {key.path for key, value in values if value.kind in ("float", "int")}
        of_arguments = [f"^{re.escape(x)}$" for x in sorted(paths) if re.match(ARGUMENT, x)]
        return [x for each in plan.numbers for x in (of_arguments if each == ARGUMENT else [each])]

    def _expected(self, trial: Trial) -> dict[Occasion, Played]:
        """Returns what the original does. Only a call that compiles can take a way that is new."""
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
            when = f", with {unfinished[0].scenario}" if unfinished else ""
            raise IncomparableError(f"the original did not survive its drill{when}: {ending}")
        return {
            key: each
            for key, each in played.items()
            if key.scenario not in forcings or each.went & forcings[key.scenario].items()
        }

    def _differences(
        self, expected: Behaviour, actual: Behaviour, again: Behaviour | None = None
    ) -> list[Difference]:
        """Which results are views matters only where the program changes one in place."""
        changed = self._reference.changed_later
        return [
            each
            for each in differences(expected, actual, again)
            if each.aspect != "sharing" or changed & {*str(each.subject).split(" is ")}
        ]

    def _differing(
        self, plan: Plan, expected: dict[Occasion, Played], actual: Drilled, in_eager: bool
    ) -> Iterator[Fault]:
        pairs = {key: (x.behaviour, actual.played[key].behaviour) for key, x in expected.items()}
        for was, now in pairs.values():
            now.values = with_numbers(now.values, was.values, plan.numbers)
        differing = [key for key, pair in pairs.items() if self._differences(*pair)]
        again = self._original_again(plan.remedies, differing, in_eager) if differing else {}
        for key in differing:
            found = self._against_both(*pairs[key], again[key].behaviour if key in again else None)
            for each in sorted(found, key=lambda x: not x.is_wrong)[:1]:
                yield Fault(f"with {key.scenario}, {each.words}", not each.is_wrong)

    def _original_again(
        self, remedies: Sequence[Remedy], wanted: Collection[Occasion], in_eager: bool
    ) -> dict[Occasion, Played]:
        in_eager = in_eager or self._plain.died_compiling
        words = "again" if in_eager else "compiled"
        self._trials.announce(f"drilling the original, {words}")
        calls = _calls_of(wanted)
        return self._drills.run(self._plain, remedies, calls, in_eager=in_eager).played

    def _against_both(
        self, eager: Behaviour, actual: Behaviour, compiled: Behaviour | None
    ) -> list[Difference]:
        if compiled is None or (compiled.error is None) != (actual.error is None):
            return self._differences(eager, actual)
        if (eager.error is None) != (actual.error is None):
            return self._differences(compiled, actual)
        # A clock, say, is new in every run.
        notes = {
            k: x for k, x in compiled.values.items() if k.part == "state" and "tensor" not in x.kind
        }
        again = replace(eager, values=eager.values | notes, texts=compiled.texts)
        also = {each[:2] for each in self._differences(compiled, actual)}
        found = (each for each in self._differences(eager, actual, again) if each[:2] in also)
        return beyond_rounding(found, eager, actual, compiled)


def _calls_of(wanted: Collection[Occasion]) -> Calls:
    """Every process plays the same scenarios, since they may wait for each other."""
    return {
        call: sorted({each.scenario for each in wanted if each.call == call})
        for call in {each.call for each in wanted}
    }
