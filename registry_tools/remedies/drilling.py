"""Drills of a program: its compiled calls are made again on other data, and with tests forced."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from registry_tools.execution.ending import Ending, events_in
from registry_tools.remedies.model import Remedy, Tests
from registry_tools.remedies.trials import Trial, Trials
from registry_tools.usercode.files import Line, Originals
from registry_tools.usercode.handover import Handover
from registry_tools.usercode.operands import marked
from registry_tools.usercode.places import display_path
from registry_tools.verify.drills import Played

Calls = Mapping[int, Collection[str] | None]
"""The numbers of the calls to drill, each with its variations, or None for all."""


class Occasion(NamedTuple):
    process: int
    call: int
    variation: str


class Drilled(NamedTuple):
    played: dict[Occasion, Played]
    ending: Ending
    unfinished: list[Occasion]
    """A process died on each of these occasions."""
    lines_run: set[tuple[Path, int]]
    """These lines ran, of those that the drill was asked to look out for."""


@dataclass
class Marks:
    """Gives each operand that a remedy touches a number, the same in all drills."""

    _numbers: dict[tuple[Path, int, str], int] = field(default_factory=dict)

    def of(self, tests: Tests) -> dict[str, int]:
        """Return the numbers by the code that each operand had."""
        found = {}
        for old in sorted(tests.operands):
            key = tests.path, tests.lines.start, old
            found[old] = self._numbers.setdefault(key, len(self._numbers) + 1)
        return found

    def numbers(self, *remedies: Remedy) -> dict[int, str]:
        found = (self.of(tests) for each in remedies for tests in each.tests)
        return {number: code for each in found for code, number in each.items()}

    def forcings(self, *remedies: Remedy) -> dict[str, dict[int, bool]]:
        """Return the way of each operand, by the name of the variation."""
        return dict(x for each in remedies for tests in each.tests for x in self._forcings(tests))

    def _forcings(self, tests: Tests) -> Iterator[tuple[str, dict[int, bool]]]:
        numbers = self.of(tests)
        for way in tests.ways:
            truths = {code: truth for code, truth in way.items() if code in numbers}
            words = ", ".join(f"`{code}` made {str(x).lower()}" for code, x in truths.items())
            place = f"{display_path(str(tests.path))}:{tests.lines.start}"
            yield f"{words} at {place}", {numbers[code]: truth for code, truth in truths.items()}

    def files(
        self, remedies: Iterable[Remedy], lines: Mapping[Path, Sequence[Line]], originals: Originals
    ) -> dict[Path, Sequence[Line]]:
        """Return the changed `lines`, or else the originals, with the operands marked."""
        pairs = [(tests, each.key) for each in remedies for tests in each.tests]
        files = dict(lines)
        for path in {tests.path for tests, _ in pairs}:
            own = [each for each in pairs if each[0].path == path]
            files[path] = self._marked(lines.get(path) or originals[path].lines, own)
        return files

    def _marked(self, lines: Sequence[Line], pairs: Sequence[tuple[Tests, Hashable]]) -> list[Line]:
        def number_of(code: str, line: Line) -> int | None:
            # A rewrite may have moved a test. Of two that are alike, it is the nearer one.
            for tests, author in sorted(pairs, key=lambda x: abs(x[0].lines.start - line.origin)):
                is_there = author in line.authors or line.origin in tests.lines
                if is_there and code in tests.operands:
                    return self.of(tests)[code]
            return None

        return marked(lines, number_of)


@dataclass
class Drills:
    trials: Trials
    marks: Marks = field(default_factory=Marks)

    def run(
        self,
        of: Trial,
        remedies: Sequence[Remedy],
        calls: Calls,
        *,
        in_eager: bool = False,
        numbers: Sequence[str] = (),
        lines: Mapping[Path, Collection[int]] | None = None,
    ) -> Drilled:
        """Drill the program of an earlier run, with the tests that `remedies` touch.

        Only a rewrite is worth the compiles that data of another shape costs.
        """
        plan, originals = of.plan, self.trials.originals
        handover = Handover({}, plan.settings, self.trials.scripts, originals)
        pasted = {
            (str(path), handover.pasted_line(path, number)): (path, number)
            for path, wanted in (lines or {}).items()
            for number in wanted
        }
        orders = {
            "calls": calls,
            "forcings": self.marks.forcings(*remedies),
            "operands": list(self.marks.numbers(*remedies)),
            "numbers": numbers,
            "same_graph": not any(each.is_rewrite for each in remedies),
            "is_alone": len(of.running_files) == 1,
            "lines": list(pasted),
        }
        files = self.marks.files(remedies, plan.lines, originals)
        with self.trials.running(plan, files, of.kernels, in_eager=in_eager, drill=orders) as ran:
            pass
        played, current, lines_run = {}, {}, set()
        for process, event in events_in(ran.folder):
            match event["event"]:
                case "begun":
                    current[process] = Occasion(process, event["call"], event["name"])
                case "drilled":
                    current.pop(process, None)
                case "played":
                    played[current[process]] = Played.of(event)
                case "line":
                    lines_run.add(pasted[event["path"], event["line"]])
        return Drilled(played, ran.ending, list(current.values()), lines_run)
