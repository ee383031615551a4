"""Judging a fix by a drill: it ran inlined on many data, and its reproducer in eager."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from registry_tools.execution.jobs import Report
from registry_tools.verify.behaviour import Behaviour, Difference, differences
from registry_tools.verify.results import DrillVerdict

_ARGUMENT = re.compile(r"""(?:kwargs|function)\[(['"])(.*?)\1\]""")
# Any compiled function gives its results a node of its own, with or without the fix.
_AUTOGRAD_NODE = re.compile(r"(?<=grad_fn=<)\w+")


class Judgement(NamedTuple):
    verdict: DrillVerdict
    why: str = ""


def _behaviour(scenario: Mapping[str, Any]) -> Behaviour:
    found = Behaviour.of_scenario(scenario)
    texts = {name: _AUTOGRAD_NODE.sub("", text) for name, text in scenario["texts"].items()}
    return replace(found, texts=texts)


def _words(name: str, difference: Difference) -> str:
    return _ARGUMENT.sub(r"`\2`", f"Inlined, on {name}, {difference.words}")


@dataclass
class Drill:
    reference: Report
    fix: Report
    is_against_itself: bool = False
    """The reproducer fails in eager, so the reference is the fix."""

    @cached_property
    def _obstacle(self) -> str | None:
        """Why the two cannot be set side by side."""
        for whose, report in (("reproducer", self.reference), ("fix", self.fix)):
            if report.status != "finished" or report.exceptions:
                ending = report.detail or f"fails with {report.exceptions[-1].summary}"
                return f"In the drill the {whose} {ending}"
            if all(each["error"] for each in report.scenarios.values()):
                return f"The {whose} cannot be run twice in one process"
        if self.reference.data != self.fix.data:
            return "The two scripts do not make the same data"
        return None

    def _differences(self) -> Iterator[tuple[str, Difference]]:
        # Those with no further condition come first, as they are the easiest to repeat.
        for name, was in sorted(self.reference.scenarios.items(), key=lambda x: "," in x[0]):
            if self._obstacle or (now := self.fix.scenarios.get(name)) is None:
                continue
            yield from ((name, each) for each in differences(_behaviour(was), _behaviour(now)))

    @property
    def other_messages(self) -> str | None:
        """The first difference in what is printed, logged or raised."""
        for name, each in self._differences():
            was, now = self.reference.scenarios[name], self.fix.scenarios[name]
            is_meant = was["is_raised"] if was["error"] else now["is_raised"]
            if each.aspect in ("output", "error") or (each.aspect == "failure" and is_meant):
                return _words(name, each)
        return None

    @cached_property
    def judgement(self) -> Judgement:
        if self._obstacle:
            has_failed = self.fix.status == "crash" or bool(self.fix.exceptions)
            differs = has_failed and bool(self.reference.scenarios)
            return Judgement("differs" if differs else "incomplete", self._obstacle)
        for name, each in self._differences():
            return Judgement("differs", _words(name, each))
        gap = next(self._gaps(), None)
        return Judgement("incomplete", gap) if gap else Judgement("same")

    def _gaps(self) -> Iterator[str]:
        played = self.reference.scenarios
        if self.is_against_itself:
            yield "The reproducer fails in eager, so the fix was compared only with itself"
        if self.fix.logged or not self.fix.graphs:
            yield "Inlined, the fix breaks the graph or compiles nothing"
        if not self.reference.data:
            yield "The scripts have no tensor in common at their top level, so no data was varied"
        for name in played.keys() - self.fix.scenarios.keys():
            yield f"The fix was not run on {name}"
        went = {(name, way) for each in played.values() for name, way in each["went"]}
        for name in self.reference.operands:
            for way in (True, False):
                if (name, way) not in went:
                    yield f"No data made {name} {str(way).lower()}. Give some with `other-data`"
