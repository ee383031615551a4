"""Whether a plan is right on the branches and the data that its trial did not see.

The original is drilled in eager, and the plan under the program's own backend. Where they differ,
the original is drilled under that backend too, so that no remedy is blamed for what it does.
"""

import re
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from registry_tools.remedies.drilling import Calls, Drilled, Marks, Occasion, Played, drill
from registry_tools.remedies.judging import Fault, IncomparableError
from registry_tools.remedies.model import ARGUMENT, Plan, Remedy
from registry_tools.remedies.outcome import Ending, Outcome
from registry_tools.remedies.trials import Trials
from registry_tools.terminal import one_line
from registry_tools.verify.behaviour import Behaviour, Difference, differences
from registry_tools.verify.values import with_numbers

_MAX_CALLS = 64


class Objection(NamedTuple):
    identity: Hashable
    """The same where another plan shows the same."""
    fault: Fault
    suspects: list[Remedy]
    """The likeliest first."""
    has_evidence: bool = True
    """Something points to the first of them."""


class Exercised(NamedTuple):
    operands: list[str]
    """Each was true, and was false."""
    data: list[str]


@dataclass
class Proof:
    objections: list[Objection] = field(default_factory=list)
    exercised: dict[Hashable, Exercised] = field(default_factory=dict)
    scenarios: int = 0


class Prover:
    def __init__(self, trials: Trials, plain: Outcome, reference: Outcome) -> None:
        self._trials, self._plain = trials, plain
        self._changed_later = reference.changed_later
        self._marks = Marks()
        self._marked: list[Remedy] = []
        self._in_eager: Drilled | None = None
        self._calls: Collection[int] = ()
        self._compiled: dict[Occasion, Played | None] = {}

    def prove(self, trial: Outcome) -> Proof:
        plan = trial.plan
        expected = self._expected(trial)
        actual = self._drill(plan, plan.remedies, expected, "drilling the changes")
        compared = {key: each for key, each in expected.items() if key in actual.played}
        proof = Proof(scenarios=len(compared))
        proof.objections += self._differing(plan, compared, actual)
        if actual.unfinished or not compared:
            proof.objections.append(self._death(plan, expected, actual))
        elif missing := next((key for key in expected if key not in compared), None):
            fault = Fault(f"with {missing.scenario}, the call could not be made")
            proof.objections.append(self._objection(missing, None, fault, plan, expected, None))
        else:
            for remedy in plan.remedies:
                self._note_exercise(remedy, compared, proof)
        return proof

    def _drill(
        self, plan: Plan, remedies: Sequence[Remedy], wanted: Collection[Occasion], words: str
    ) -> Drilled:
        # Every process plays the same scenarios, since they may wait for each other.
        calls: Calls = {
            call: sorted({each.scenario for each in wanted if each.call == call})
            for call in {each.call for each in wanted}
        }
        return drill(
            self._trials, plan, self._marks, remedies, calls, words, numbers=self._numbers(plan)
        )

    def _numbers(self, plan: Plan) -> list[str]:
        """Of the arguments, only those that were numbers, and no tensor from the start."""
        values = self._plain.behaviour.values.items()
        paths = {key.path for key, value in values if value.kind in ("float", "int")}
        of_arguments = [
            f"^{re.escape(each)}$" for each in sorted(paths) if re.match(ARGUMENT, each)
        ]
        return [x for each in plan.numbers for x in (of_arguments if each == ARGUMENT else [each])]

    def _expected(self, trial: Outcome) -> dict[Occasion, Played]:
        """What the original does. Only a call that compiles can take a way that is new."""
        remedies = trial.plan.remedies
        calls = sorted(self._plain.compiling_calls | trial.compiling_calls)[:_MAX_CALLS]
        known = self._marks.forcings(*self._marked)
        new = [each for each in remedies if self._marks.forcings(each).keys() - known]
        if self._in_eager is None or new or not set(calls) <= set(self._calls):
            self._marked, self._calls = self._marked + new, calls
            every, words = dict.fromkeys(calls), "drilling the original"
            self._in_eager = drill(
                self._trials, Plan(), self._marks, self._marked, every, words, in_eager=True
            )
        played, ending, unfinished = self._in_eager
        if unfinished or not played:
            when = f", with {unfinished[0].scenario}" if unfinished else ""
            raise IncomparableError(f"the original did not survive its drill{when}: {_how(ending)}")
        forcings = self._marks.forcings(*self._marked)
        in_use = self._marks.forcings(*remedies)
        return {
            key: each
            for key, each in played.items()
            if key.scenario not in forcings
            or (key.scenario in in_use and each.went & forcings[key.scenario].items())
        }

    def _differences(
        self, expected: Behaviour, actual: Behaviour, again: Behaviour | None = None
    ) -> list[Difference]:
        """Which results are views matters only where the program changes one in place."""
        return [
            each
            for each in differences(expected, actual, again)
            if each.aspect != "sharing" or self._changed_later & {*str(each.subject).split(" is ")}
        ]

    def _differing(
        self, plan: Plan, expected: dict[Occasion, Played], actual: Drilled
    ) -> Iterator[Objection]:
        pairs = {key: (x.behaviour, actual.played[key].behaviour) for key, x in expected.items()}
        for was, now in pairs.values():
            now.values = with_numbers(now.values, was.values, plan.numbers)
        differing = [key for key, pair in pairs.items() if self._differences(*pair)]
        unknown = [key for key in differing if key not in self._compiled]
        if unknown and not self._plain.died_of_a_break:
            words = "drilling the original, compiled"
            played = self._drill(Plan(), self._marked, unknown, words).played
            self._compiled |= dict.fromkeys(unknown) | played
        for key in differing:
            compiled = self._compiled.get(key)
            found = self._against_both(*pairs[key], compiled and compiled.behaviour)
            for each in sorted(found, key=lambda x: not x.is_wrong)[:1]:
                fault = Fault(f"with {key.scenario}, {each.words}", not each.is_wrong)
                subject = each.aspect, each.subject
                yield self._objection(key, subject, fault, plan, expected, actual.played[key])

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
        return [each for each in self._differences(eager, actual, again) if each[:2] in also]

    def _death(self, plan: Plan, expected: dict[Occasion, Played], actual: Drilled) -> Objection:
        key = next(iter(actual.unfinished or expected))
        fault = Fault(f"with {key.scenario}, {_how(actual.ending)}")
        return self._objection(key, "death", fault, plan, expected, None)

    def _objection(
        self,
        key: Occasion,
        subject: Hashable,
        fault: Fault,
        plan: Plan,
        expected: dict[Occasion, Played],
        actual: Played | None,
    ) -> Objection:
        was = expected.get(key)
        # The first scenario of a call has the data as it was.
        usual = next((each for other, each in expected.items() if other[:2] == key[:2]), None)
        flipped = {number for number, _ in was.went - usual.went} if was and usual else set()
        failed = {each.key for each in plan.sole_authors(actual.traceback if actual else [])}
        fails_anew = actual is None or bool(actual.behaviour.error)

        def evidence(remedy: Remedy) -> tuple[bool, bool, bool]:
            is_forced = key.scenario in self._marks.forcings(remedy)
            return (
                remedy.key in failed,
                is_forced,
                bool(flipped & {*self._marks.of(remedy).values()}),
            )

        def likelihood(remedy: Remedy) -> tuple[bool, ...]:
            """A setting tends to make a call fail, and a rewrite to change its results."""
            return *evidence(remedy), bool(remedy.statements) == fails_anew, remedy.may_move_break

        suspects = sorted({x.key: x for x in plan.remedies}.values(), key=likelihood)[::-1]
        return Objection((key, subject), fault, suspects, any(evidence(suspects[0])))

    def _note_exercise(
        self, remedy: Remedy, compared: dict[Occasion, Played], proof: Proof
    ) -> None:
        numbers = self._marks.of(remedy)
        went = {way for each in compared.values() for way in each.went}
        for code, number in numbers.items():
            if (
                missing := next((x for x in (True, False) if (number, x) not in went), None)
            ) is not None:
                fault = Fault(
                    f"it is not verified, as no drill could make `{code}` {str(missing).lower()}"
                )
                proof.objections.append(Objection((remedy.key, code), fault, [remedy]))
        forced = self._marks.forcings(*self._marked)
        data = (
            key.scenario
            for key, each in compared.items()
            if not numbers or {number for number, _ in each.went} & {*numbers.values()}
        )
        names = [name for name in dict.fromkeys(data) if name not in forced]
        proof.exercised[remedy.key] = Exercised(list(numbers), names)


def _how(ending: Ending) -> str:
    if ending.timed_out:
        return "it did not end in time"
    error = f": {one_line(ending.last_error_line)}" * bool(ending.last_error_line)
    return f"the process ended with status {ending.status}{error}"
