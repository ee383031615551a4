"""Running the user's command again and again, with no change to any of their files."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.execution.containment.choosing import Containment
from registry_tools.execution.containment.layer import Layer
from registry_tools.execution.ending import Ending, events_in
from registry_tools.execution.launching import Launcher
from registry_tools.messages.model import Frame, Record
from registry_tools.messages.sources import records_at
from registry_tools.triage.building import report_of
from registry_tools.triage.grouping import digest_of
from registry_tools.triage.runs.outcome import Outcome, SeenBreak, behaviour_of
from registry_tools.usercode.files import Originals
from registry_tools.usercode.handover import Handover
from registry_tools.verify.values import Summary, ValueKey

_Runner = TypeVar("_Runner", bound="Runner")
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
class Runner:
    """A runner runs one command again and again, each time as far as the first good run went."""

    launcher: Launcher
    catalogue: Catalogue
    limits: Limits
    scratch: Path
    progress: Callable[[str], None]
    count: int = 0
    rounds: int | None = None
    """How often a call is made again to be timed. The first run chooses, unless it is 0."""
    _leader: Outcome | None = None

    @classmethod
    @contextmanager
    def open(
        cls: type[_Runner],
        command: Sequence[str],
        catalogue: Catalogue,
        limits: Limits,
        containment: Containment,
        progress: Callable[[str], None],
    ) -> Iterator[_Runner]:
        with (
            TemporaryDirectory(prefix="regtool-", ignore_cleanup_errors=True) as scratch,
            closing(Launcher(command, containment, limits.timeout)) as launcher,
        ):
            yield cls(launcher, catalogue, limits, Path(scratch).resolve(), progress)

    @property
    def has_run_left(self) -> bool:
        return self.count < self.limits.max_runs

    def announce(self, words: str) -> None:
        """Tell the user what the next run is for."""
        self.progress(f"Run {self.count + 1}: {words}.")

    def tell(self, words: str) -> None:
        """Tell the user something about the last run."""
        self.progress(f"Run {self.count}: {words}.")

    @contextmanager
    def launch(self, handover: Handover, kernels: Path | None, **orders: Any) -> Iterator[Ran]:
        """Run the command once, and yield what it left. `orders` are for `trials.trial`."""
        if not self.has_run_left:
            raise OutOfRunsError
        self.count += 1
        folder = self.scratch / str(self.count)
        folder.mkdir()
        defaults = {
            "folder": str(folder),
            "steps": self.limits.steps,
            "last_calls": self._leader and self._leader.last_calls,
            "units": self._leader and sorted(self._leader.units),
            "uncompiled": [],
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

    def observe(
        self,
        handover: Handover | None = None,
        texts: Mapping[Path, str] | None = None,
        *,
        warm_from: Outcome | None = None,
        **orders: Any,
    ) -> Outcome:
        """Run the command, with any changed files and their `texts`, and return what it showed.

        The compiler starts with an empty cache, unless it is `warm_from` an earlier run.
        """
        handover = handover or Handover({}, (), (), Originals())
        kernels = warm_from.kernels if warm_from else self.scratch / f"kernels-{self.count + 1}"
        with self.launch(handover, kernels, **orders) as ran:
            outcome = _outcome(ran, self.catalogue, SourceReader(texts), kernels)
            built_headers = ran.layer.built_headers()
        if built_headers and self.has_run_left and not (warm_from or self.rounds == 0):
            self.announce("the same again, as Inductor first had to set itself up")
            return self.observe(handover, texts, **orders)
        if not (self._leader or outcome.ending.status):
            self._leader = outcome
            self.rounds = next(
                (x["rounds"] for x in outcome.measured if "rounds" in x), self.rounds
            )
        return outcome


def _outcome(ran: Ran, catalogue: Catalogue, reader: SourceReader, kernels: Path) -> Outcome:
    identifier = catalogue.identifier
    records = chain.from_iterable(records_at(str(path), identifier) for path in ran.traces)
    digest = digest_of((_unpasted(each, ran.handover) for each in records), identifier)
    groups = (each for each in digest.groups() if each.is_break)
    history = (x for each in digest.compiles.functions() for x in each.history)
    outcome = Outcome(
        report_of(digest, catalogue, reader),
        [SeenBreak(each.gb_id, each.record, reader.clues(each.record)) for each in groups],
        [trigger for each in history for trigger in each.triggers()],
        ran.ending,
        behaviour_of(ran.folder, ran.layer.changes()),
        list(_obstacles(ran)),
        kernels,
    )
    for process, event in events_in(ran.folder):
        _note(outcome, process, event, ran.handover)
    return outcome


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
