"""The judge of a drill: what an original and a changed program did in the same variations."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from registry_tools.execution.jobs import Report
from registry_tools.inprocess.drills.conditions import AS_GIVEN
from registry_tools.verify.behaviour import Behaviour, Difference, beyond_rounding, differences
from registry_tools.verify.results import DrillVerdict

_ARGUMENT = re.compile(r"""(?:kwargs|function)\[(['"])(.*?)\1\]""")
# Any compiled function gives its results a node of its own, with or without the fix.
_AUTOGRAD_NODE = re.compile(r"(?<=grad_fn=<)\w+")

Key = TypeVar("Key", bound=Hashable)


class Played(NamedTuple):
    """What a program did in one variation."""

    behaviour: Behaviour
    went: frozenset[tuple[Any, bool]]
    """The watched operands that Python evaluated, each with its truth."""

    @classmethod
    def of(cls, event: Mapping[str, Any]) -> "Played":
        return cls(Behaviour.of_variation(event), frozenset(map(tuple, event["went"])))


@dataclass
class Judge(Generic[Key]):
    """Sets the variations of a changed program beside those of the original in eager."""

    expected: Mapping[Key, Played]
    actual: Mapping[Key, Played]
    counts: Callable[[Difference], bool] = lambda _: True
    """Tells whether a difference matters to this program."""

    @property
    def compared(self) -> list[Key]:
        return [key for key in self.expected if key in self.actual]

    @property
    def missing(self) -> list[Key]:
        return [key for key in self.expected if key not in self.actual]

    @property
    def went(self) -> set[tuple[Any, bool]]:
        """The ways that the original's operands went in the variations that were compared."""
        return {way for key in self.compared for way in self.expected[key].went}

    def differences(self, key: Key, compiled: Played | None = None) -> list[Difference]:
        """Return how the change behaves otherwise in one variation.

        `compiled` is the original under the change's backend. What differs there too is torch's
        doing, and does not count.
        """
        eager, actual = self.expected[key].behaviour, self.actual[key].behaviour
        other = compiled.behaviour if compiled else None
        if other is None or (other.error is None) != (actual.error is None):
            return self._between(eager, actual)
        if (eager.error is None) != (actual.error is None):
            return self._between(other, actual)
        # A clock, say, is new in every run.
        state = (each for each in other.values.items() if each[0].part == "state")
        notes = {path: value for path, value in state if "tensor" not in value.kind}
        again = replace(eager, values=eager.values | notes, texts=other.texts)
        also = {each[:2] for each in self._between(other, actual)}
        found = (each for each in self._between(eager, actual, again) if each[:2] in also)
        return beyond_rounding(found, eager, actual, other)

    def _between(
        self, expected: Behaviour, actual: Behaviour, again: Behaviour | None = None
    ) -> list[Difference]:
        return list(filter(self.counts, differences(expected, actual, again)))


class Judgement(NamedTuple):
    verdict: DrillVerdict
    why: str = ""


def _played_by(report: Report) -> dict[str, Played]:
    """Return the variations of a script, with those that are the easiest to repeat first."""
    found = {}
    for name, event in sorted(report.variations.items(), key=lambda each: "," in each[0]):
        texts = {place: _AUTOGRAD_NODE.sub("", text) for place, text in event["texts"].items()}
        found[name] = Played.of(event | {"texts": texts})
    return found


def _words(name: str, difference: Difference) -> str:
    return _ARGUMENT.sub(r"`\2`", f"Inlined, on {name}, {difference.words}")


@dataclass
class Drill:
    """A fix of the corpus, inlined, beside its reproducer in eager."""

    reference: Report
    fix: Report
    is_against_itself: bool = False
    """The reproducer fails in eager, so the reference is the fix."""
    needs: tuple[str, ...] = ()
    """The settings under which the fix ran, and which its reader has to make too."""

    @cached_property
    def _judge(self) -> Judge[str]:
        return Judge(_played_by(self.reference), _played_by(self.fix))

    @cached_property
    def _obstacle(self) -> str | None:
        """Why the two cannot be set side by side."""
        for whose, report in (("reproducer", self.reference), ("fix", self.fix)):
            if report.status != "finished" or report.exceptions:
                ending = report.detail or f"fails with {report.exceptions[-1].summary}"
                return f"In the drill the {whose} {ending}"
            if AS_GIVEN not in report.variations or report.variations[AS_GIVEN]["error"]:
                return f"The {whose} cannot be run twice in one process"
        if self.reference.data != self.fix.data:
            return "The two scripts do not make the same data"
        return None

    def _differences(self) -> Iterator[tuple[str, Difference]]:
        for name in [] if self._obstacle else self._judge.compared:
            yield from ((name, each) for each in self._judge.differences(name))

    @property
    def other_messages(self) -> str | None:
        """The first difference in what is printed, logged or raised."""
        for name, each in self._differences():
            was, now = self.reference.variations[name], self.fix.variations[name]
            is_meant = was["is_raised"] if was["error"] else now["is_raised"]
            if each.aspect in ("output", "error") or (each.aspect == "failure" and is_meant):
                return _words(name, each)
        return None

    @cached_property
    def judgement(self) -> Judgement:
        if self._obstacle:
            has_failed = self.fix.status == "crash" or bool(self.fix.exceptions)
            differs = has_failed and bool(self.reference.variations)
            return Judgement("differs" if differs else "incomplete", self._obstacle)
        for name, each in self._differences():
            return Judgement("differs", _words(name, each))
        gap = next(self._gaps(), None)
        return Judgement("incomplete", gap) if gap else Judgement("same")

    def _gaps(self) -> Iterator[str]:
        """Yield each reason why finding no difference shows too little."""
        if self.is_against_itself:
            yield "The reproducer fails in eager, so the fix was compared only with itself"
        if self.fix.logged or not self.fix.graphs:
            yield "Inlined, the fix breaks the graph or compiles nothing"
        if not self.reference.data:
            yield "The scripts have no data in common at their top level. Name some in `other-data`"
        for name in self._judge.missing:
            yield f"The fix was not run on {name}"
        for name in self.reference.operands:
            for way in (True, False):
                if (name, way) not in self._judge.went:
                    yield f"No data made {name} {str(way).lower()}. Give some with `other-data`"
