"""Drills of a program: its compiled calls are made again on other data, and with tests forced."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from registry_tools.messages.model import Frame
from registry_tools.remedies.model import Plan, Remedy
from registry_tools.remedies.outcome import Ending, events_in
from registry_tools.remedies.trials import Trials
from registry_tools.usercode.files import Line, Originals
from registry_tools.usercode.operands import marked
from registry_tools.usercode.places import display_path
from registry_tools.verify.behaviour import Behaviour

Calls = Mapping[int, Collection[str] | None]
"""The numbers of the calls to drill, each with its scenarios, or None for all."""


class Occasion(NamedTuple):
    process: int
    call: int
    scenario: str


class Played(NamedTuple):
    behaviour: Behaviour
    went: frozenset[tuple[int, bool]]
    """The operands that Python evaluated, and their truth."""
    traceback: list[Frame]


class Drilled(NamedTuple):
    played: dict[Occasion, Played]
    ending: Ending
    unfinished: list[Occasion]
    """Those in which a process died."""


@dataclass
class Marks:
    """Gives each operand that a remedy touches a number, the same in all drills."""

    _numbers: dict[tuple[Path, int, str], int] = field(default_factory=dict)

    def of(self, remedy: Remedy) -> dict[str, int]:
        """By the code that each operand had."""
        found = {}
        for old, _ in sorted(remedy.tests.operands):
            key = remedy.edits[0].path, remedy.tests.lines.start, old
            found[old] = self._numbers.setdefault(key, len(self._numbers) + 1)
        return found

    def forcings(self, *remedies: Remedy) -> dict[str, dict[int, bool]]:
        """By the name of the scenario."""
        return dict(each for remedy in remedies for each in self._forcings_of(remedy))

    def _forcings_of(self, remedy: Remedy) -> Iterator[tuple[str, dict[int, bool]]]:
        numbers = self.of(remedy)
        for path in remedy.tests.paths:
            ways = {code: truth for code, truth in path.items() if code in numbers}
            words = ", ".join(f"`{code}` made {str(truth).lower()}" for code, truth in ways.items())
            place = f"{display_path(str(remedy.edits[0].path))}:{remedy.tests.lines.start}"
            yield f"{words} at {place}", {numbers[code]: truth for code, truth in ways.items()}

    def files(
        self, remedies: Iterable[Remedy], lines: Mapping[Path, Sequence[Line]], originals: Originals
    ) -> dict[Path, Sequence[Line]]:
        """The rewritten `lines`, or else the originals, with the operands marked."""
        # Where tests are nested, the inner one comes first.
        testing = sorted(
            (x for x in remedies if x.tests.operands), key=lambda x: len(x.tests.lines)
        )
        files = dict(lines)
        for path in {each.edits[0].path for each in testing}:
            own = [each for each in testing if each.edits[0].path == path]
            files[path] = self._marked(lines.get(path) or originals[path].lines, own)
        return files

    def _marked(self, lines: Sequence[Line], remedies: Sequence[Remedy]) -> list[Line]:
        def number_of(code: str, line: Line) -> int | None:
            for remedy in remedies:
                if remedy.key in line.authors or line.origin in remedy.tests.lines:
                    for old, new in sorted(remedy.tests.operands):
                        if code in (old, new):
                            return self.of(remedy)[old]
            return None

        return marked(lines, number_of)


def drill(
    trials: Trials,
    plan: Plan,
    marks: Marks,
    remedies: Sequence[Remedy],
    calls: Calls,
    words: str,
    *,
    in_eager: bool = False,
    numbers: Sequence[str] = (),
) -> Drilled:
    """Of the program under `plan`, with the tests that `remedies` touch."""
    handover = trials.handover(marks.files(remedies, plan.lines, trials.originals), plan.settings)
    orders = {
        "calls": calls,
        "forcings": marks.forcings(*remedies),
        "operands": [number for each in remedies for number in marks.of(each).values()],
        "numbers": numbers,
        "parent": os.getpid(),
    }
    with trials.running(handover, words, in_eager=in_eager, drill=orders) as ran:
        pass
    played, current = {}, {}
    for process, event in events_in(ran.folder):
        if event["event"] == "begun":
            current[process] = Occasion(process, event["call"], event["name"])
        elif event["event"] == "drilled":
            current.pop(process, None)
        elif event["event"] == "scenario":
            frames = [handover.unpasted(Frame(*each)) for each in event["frames"]]
            went = frozenset(map(tuple, event["went"]))
            played[current[process]] = Played(Behaviour.of_scenario(event), went, frames)
    return Drilled(played, ran.ending, list(current.values()))
