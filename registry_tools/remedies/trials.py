"""Running the user's command under a plan, with no change to any of their files."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from registry_tools.catalogue.clues import Clues
from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.execution.containment.choosing import Containment
from registry_tools.execution.containment.layer import Layer
from registry_tools.execution.watch import watch
from registry_tools.messages.model import Frame, Record
from registry_tools.messages.sources import records_at
from registry_tools.remedies.handover import Handover
from registry_tools.remedies.model import Plan, SeenBreak
from registry_tools.remedies.outcome import Ending, Outcome, behaviour_of, events_in
from registry_tools.triage.report import report_of, tally_of
from registry_tools.usercode.files import Line, Originals
from registry_tools.usercode.places import origin_of
from registry_tools.verify.values import Summary, ValueKey

_INPROCESS = Path(__file__).resolve().parents[1] / "inprocess"
_SECONDS_FOR_CHILDREN = 10


class OutOfRunsError(Exception):
    pass


@dataclass(frozen=True)
class Limits:
    steps: int | None = None
    """Each run ends after this many compiled calls."""
    max_runs: int = 30
    timeout: float | None = 600


class Ran(NamedTuple):
    folder: Path
    ending: Ending
    traces: list[Path]
    layer: Layer


@dataclass
class Trials:
    command: Sequence[str]
    catalogue: Catalogue
    limits: Limits
    containment: Containment
    scratch: Path
    originals: Originals
    progress: Callable[[str], None]
    count: int = 0
    scripts: list[Path] = field(default_factory=list)
    """The files into which settings are pasted."""
    _outcomes: dict[object, Outcome] = field(default_factory=dict)

    def handover(self, lines: Mapping[Path, Sequence[Line]], settings: Sequence[str]) -> Handover:
        return Handover(lines, settings, self.scripts, self.originals)

    @contextmanager
    def running(
        self, handover: Handover, words: str, *, in_eager: bool, drill: object = None
    ) -> Iterator[Ran]:
        if self.count >= self.limits.max_runs:
            raise OutOfRunsError
        self.count += 1
        self.progress(f"Run {self.count}: {words}.")
        folder = self.scratch / str(self.count)
        folder.mkdir()
        orders = {"steps": self.limits.steps, "in_eager": in_eager, "drill": drill}
        seed = {"PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED", "0")}
        with self.containment.layer(handover.files, folder) as layer:
            with watch(
                layer.command(self.command),
                environment=seed | layer.variables,
                startup=[*layer.startup, ("trial", [orders | {"folder": str(folder)}])],
                capture=folder,
                timeout=self.limits.timeout,
                wait=_SECONDS_FOR_CHILDREN,
            ) as watched:
                ending = Ending.read(watched.status, watched.timed_out, folder / "stderr")
            traceback = [*map(handover.unpasted, ending.last_traceback)]
            yield Ran(folder, ending._replace(last_traceback=traceback), watched.traces, layer)

    def first(self) -> Outcome:
        """The program as it is."""
        plain = self.run(Plan(), "the program as it is")
        found = (next(filter(self._is_script, files), None) for files in plain.running_files)
        self.scripts = sorted({Path(each) for each in found if each})
        return plain

    def _is_script(self, path: str) -> bool:
        """A program such as `pytest` is none."""
        is_source = path.endswith(".py") or path in map(os.path.realpath, self.command[1:])
        return is_source and origin_of(path) == "user" and _INPROCESS not in Path(path).parents

    def trial(self, plan: Plan, words: str, spare: int) -> Outcome:
        """It is run only once, and only if `spare` runs are left after it."""
        key = frozenset(plan.texts.items()), frozenset(plan.settings)
        if key not in self._outcomes:
            if self.count + spare >= self.limits.max_runs:
                raise OutOfRunsError
            self._outcomes[key] = self.run(plan, words)
        return replace(self._outcomes[key], plan=plan)

    def run(self, plan: Plan, words: str, *, in_eager: bool = False) -> Outcome:
        handover = self.handover(plan.lines, plan.settings)
        identifier, reader = self.catalogue.identifier, SourceReader(plan.texts)
        with self.running(handover, words, in_eager=in_eager) as ran:
            behaviour = behaviour_of(ran.folder, ran.layer.changes())
            refused = ran.layer.refusals(ran.ending.last_error_line)
        records = chain.from_iterable(records_at(str(path), identifier) for path in ran.traces)
        tally = tally_of((_unpasted(each, handover) for each in records), identifier)
        groups = (each for each in tally.groups() if each.is_break)
        breaks = [SeenBreak(each.gb_id, each.record, reader.clues(each.record)) for each in groups]
        report = report_of(tally, self.catalogue, reader)
        outcome = Outcome(plan, report, breaks, ran.ending, behaviour, refused)
        for series in (x for each in tally.compiles.functions() for x in each.series):
            record = Record("recompile", named_place=series.function)
            outcome.recompiles += [
                SeenBreak(None, record, Clues(x.facts), x) for x in series.changes()
            ]
        for process, event in events_in(ran.folder):
            _note(outcome, process, event, handover)
        return outcome


def _unpasted(record: Record, handover: Handover) -> Record:
    if found := record.compile:
        found.callers = [*map(handover.unpasted, found.callers)]
        found.fixed = {name: handover.unpasted(at) for name, at in found.fixed.items()}
    place = record.named_place and handover.unpasted(record.named_place)
    return replace(record, named_place=place, frames=[*map(handover.unpasted, record.frames)])


def _note(outcome: Outcome, process: int, event: dict[str, Any], handover: Handover) -> None:
    match event["event"]:
        case "call":
            outcome.seconds.append(event["seconds"])
            if event["seconds"] is None:
                outcome.compiling_calls.add(event["number"])
        case "backward" if outcome.seconds and (forward := outcome.seconds[-1]):
            outcome.seconds[-1] = forward + event["seconds"]
        case "values":
            for path, value in event["values"].items():
                key = ValueKey(event["part"], path, event["when"], process)
                outcome.behaviour.values[key] = Summary(**value)
        case "doubt":
            outcome.doubts.append(
                (handover.unpasted(Frame(event["path"], event["line"])), event["why"])
            )
        case "files":
            outcome.running_files.append(event["paths"])
        case "changed":
            outcome.changed_later.update(event["paths"])
        case "stopped":
            outcome.was_stopped = True
