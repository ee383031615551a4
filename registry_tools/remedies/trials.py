"""Running the user's command under a plan, with no change to any of their files."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.execution.containment.choosing import Containment
from registry_tools.execution.containment.layer import Layer
from registry_tools.execution.launching import Launcher, launching
from registry_tools.messages.model import Frame, Record
from registry_tools.messages.sources import records_at
from registry_tools.remedies.model import Plan
from registry_tools.remedies.outcome import Ending, Outcome, SeenBreak, behaviour_of, events_in
from registry_tools.triage.report import report_of, tally_of
from registry_tools.usercode.definitions import with_decorator
from registry_tools.usercode.files import Line, Originals
from registry_tools.usercode.handover import Handover
from registry_tools.usercode.places import origin_of
from registry_tools.verify.values import Summary, ValueKey

_INPROCESS = Path(__file__).resolve().parents[1] / "inprocess"
_MAX_NAMED = 5


class OutOfRunsError(Exception):
    pass


@dataclass(frozen=True)
class Limits:
    steps: int | None = None
    max_runs: int = 30
    timeout: float | None = 600


class Ran(NamedTuple):
    folder: Path
    handover: Handover
    ending: Ending
    traces: list[Path]
    layer: Layer


@dataclass
class Trials:
    launcher: Launcher
    catalogue: Catalogue
    limits: Limits
    scratch: Path
    progress: Callable[[str], None]
    originals: Originals = field(default_factory=Originals)
    count: int = 0
    scripts: list[Path] = field(default_factory=list)
    """The files into which settings are pasted."""
    rounds: int | None = None
    """How often a call is made again to be timed. The first run chooses, unless it is 0."""
    _leader: Outcome | None = None
    """The first run that ended well. All later ones go as far as it went."""
    _outcomes: dict[object, Outcome] = field(default_factory=dict)

    def tell(self, words: str, *, is_starting: bool = False) -> None:
        self.progress(f"Run {self.count + is_starting}: {words}.")

    @contextmanager
    def running(
        self, plan: Plan, lines: Mapping[Path, Sequence[Line]], kernels: Path | None, **orders: Any
    ) -> Iterator[Ran]:
        """`lines` are the plan's, with any marks, and `orders` are for `inprocess.trials.trial`."""
        if self.count >= self.limits.max_runs:
            raise OutOfRunsError
        self.count += 1
        folder = self.scratch / str(self.count)
        folder.mkdir()
        uncompiled = sorted(name for each in plan.remedies for name in each.uncompiled)
        lines = {path: with_decorator(x, uncompiled, "_regtool_unit") for path, x in lines.items()}
        handover = Handover(lines, plan.settings, self.scripts, self.originals)
        defaults = {
            "folder": str(folder),
            "steps": self.limits.steps,
            "last_calls": self._leader and self._leader.last_calls,
            "units": self._leader and sorted(self._leader.units),
            "uncompiled": uncompiled,
            "rounds": self.rounds,
            "in_eager": False,
            "is_second": False,
            "drill": None,
            "stage": None,
        }
        hook = "trials.trial", [defaults | orders]
        with self.launcher.run(handover.files, folder, hook, kernels) as (watched, layer):
            ending = Ending.read(watched.status, watched.timed_out, folder / "stderr")
            ending = ending._replace(traced=[*map(handover.unpasted, ending.traced)])
            yield Ran(folder, handover, ending, watched.traces, layer)

    def first(self) -> Outcome:
        """Runs the program as it is."""
        self.tell("the program as it is", is_starting=True)
        plain = self.run(Plan())
        found = (next(filter(self._is_script, files), None) for files in plain.running_files)
        self.scripts = sorted({Path(each) for each in found if each})
        return plain

    def _is_script(self, path: str) -> bool:
        """A program such as `pytest` is none."""
        arguments = map(os.path.realpath, self.launcher.command[1:])
        is_source = path.endswith(".py") or path in arguments
        return is_source and origin_of(path) == "user" and _INPROCESS not in Path(path).parents

    def trial(self, plan: Plan, spare: int) -> Outcome:
        """It is run only once, and only if `spare` runs are left after it."""
        key = frozenset(plan.texts.items()), frozenset(plan.settings)
        if key not in self._outcomes:
            if self.count + spare >= self.limits.max_runs:
                raise OutOfRunsError
            self._outcomes[key] = self.run(plan)
        return replace(self._outcomes[key], plan=plan)

    def run(self, plan: Plan, *, warm_from: Outcome | None = None, **orders: Any) -> Outcome:
        """The compiler starts with an empty cache, unless it is `warm_from` an earlier run."""
        kernels = warm_from.kernels if warm_from else self.scratch / f"kernels-{self.count + 1}"
        with self.running(plan, plan.lines, kernels, **orders) as ran:
            outcome = self._outcome(plan, ran, kernels)
            built_headers = ran.layer.built_headers()
        if built_headers and not (warm_from or self.rounds == 0):
            self.tell("the same again, as Inductor first had to set itself up", is_starting=True)
            return self.run(plan, **orders)
        if not (self._leader or outcome.ending.status):
            self._leader = outcome
            self.rounds = next(
                (x["rounds"] for x in outcome.measured if "rounds" in x), self.rounds
            )
        return outcome

    def _outcome(self, plan: Plan, ran: Ran, kernels: Path) -> Outcome:
        identifier, reader = self.catalogue.identifier, SourceReader(plan.texts)
        records = chain.from_iterable(records_at(str(path), identifier) for path in ran.traces)
        tally = tally_of((_unpasted(each, ran.handover) for each in records), identifier)
        groups = (each for each in tally.groups() if each.is_break)
        series = (x for each in tally.compiles.functions() for x in each.series)
        outcome = Outcome(
            plan,
            report_of(tally, self.catalogue, reader),
            [SeenBreak(each.gb_id, each.record, reader.clues(each.record)) for each in groups],
            [change for each in series for change in each.changes()],
            ran.ending,
            behaviour_of(ran.folder, ran.layer.changes()),
            list(_obstacles(ran)),
            kernels,
        )
        for process, event in events_in(ran.folder):
            _note(outcome, process, event, ran.handover)
        return outcome


@contextmanager
def trying(
    command: Sequence[str],
    catalogue: Catalogue,
    limits: Limits,
    containment: Containment,
    progress: Callable[[str], None],
) -> Iterator[Trials]:
    with (
        TemporaryDirectory(prefix="regtool-", ignore_cleanup_errors=True) as scratch,
        launching(command, containment, limits.timeout) as launcher,
    ):
        yield Trials(launcher, catalogue, limits, Path(scratch).resolve(), progress)


def _obstacles(ran: Ran) -> Iterator[str]:
    if refused := ran.layer.refusals(ran.ending.last_error_line):
        more = [f"{len(refused) - _MAX_NAMED} more"] if refused[_MAX_NAMED:] else []
        names = ", ".join([*refused[:_MAX_NAMED], *more])
        yield f"These writes could not be diverted, and were refused: {names}."
    if ran.ending.status and (hint := ran.layer.network_hint(ran.ending.tail)):
        yield hint


def _unpasted(record: Record, handover: Handover) -> Record:
    if found := record.compile:
        found.callers = [*map(handover.unpasted, found.callers)]
        found.fixed = {name: handover.unpasted(at) for name, at in found.fixed.items()}
    place = record.named_place and handover.unpasted(record.named_place)
    return replace(record, named_place=place, frames=[*map(handover.unpasted, record.frames)])


def _note(outcome: Outcome, process: int, event: dict[str, Any], handover: Handover) -> None:
    if event["event"] in ("call", "backward"):
        outcome.timeline.append((process, event))
    match event["event"]:
        case "backend":
            outcome.backends.add(event["name"])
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
        case "compiled":
            outcome.compile_cpu_seconds += event["cpu_seconds"]
        case "unit":
            outcome.units.add(event["name"])
            outcome.callers.update(map(tuple, event["callers"]))
        case "files":
            outcome.running_files.append(event["paths"])
        case "changed":
            outcome.changed_later.update(event["paths"])
        case "covered":
            outcome.calls += event["calls"]
            outcome.with_backward += event["with_backward"]
        case "stopped":
            outcome.last_calls[event["process"]] = event["calls"]
        case "graphs":
            outcome.nodes += event["nodes"]
        case "measured":
            if site := event.get("site"):
                site[1] = handover.unpasted(Frame(*site[:2])).line
            outcome.measured.append(event)
