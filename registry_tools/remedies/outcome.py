"""What one trial showed."""

import json
import re
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from registry_tools.catalogue.clues import Clues
from registry_tools.messages.model import Frame, Record
from registry_tools.remedies.model import Aim, Plan
from registry_tools.remedies.timing import Cost
from registry_tools.support.files import short_path
from registry_tools.support.terminal import one_line
from registry_tools.triage.compiles import Change
from registry_tools.triage.report import FAILURES, TriageReport
from registry_tools.verify.behaviour import Behaviour

_TRACEBACK = "Traceback (most recent call last)"
_AFTER_FRAMES = re.compile(r"(?m)^(?:\[rank\d+\]: )?([A-Za-z_][\w.]*(?::.*)?)$")
_USER_FRAMES = "from user code:"
_FRAME = re.compile(r'File "(.+)", line (\d+), in (\S+)')
_COMPREHENSION = re.compile(r"<(list|dict|set)comp>|<genexpr>")
_TAIL_BYTES = 2**18
_MAX_TEXT_FILES = 200


class Ending(NamedTuple):
    status: int
    timed_out: bool
    last_error_line: str
    traced: list[Frame]
    """What Dynamo was tracing, where the error came while it compiled."""
    tail: str

    @classmethod
    def read(cls, status: int, timed_out: bool, stderr: Path) -> "Ending":
        with stderr.open("rb") as file:
            file.seek(max(stderr.stat().st_size - _TAIL_BYTES, 0))
            tail = file.read().decode(errors="replace")
        _, found, traceback = tail.rpartition(_TRACEBACK)
        in_user_code = _FRAME.findall(traceback.partition(_USER_FRAMES)[2])
        frames = [Frame(path, int(line), name) for path, line, name in in_user_code]
        # torch follows an error with advice, so the last line of all is only the last resort.
        lines = tail.strip().split("\n")
        named = _AFTER_FRAMES.search(traceback) if found else None
        errors = (line for line in reversed(lines) if "Error: " in line or ".exc." in line)
        error = (named[1] if named else next(errors, lines[-1])).strip()
        return cls(status, timed_out, error, frames, tail)

    def __str__(self) -> str:
        if self.timed_out:
            return "the command did not end in time"
        words = f"the command ended with status {self.status}"
        return f"{words}: {one_line(self.last_error_line)}" if self.last_error_line else words


class SeenBreak(NamedTuple):
    gb_id: str | None
    record: Record
    clues: Clues

    @property
    def place(self) -> Frame:
        return self.record.place or Frame("", 0)


@dataclass
class Outcome:
    plan: Plan
    report: TriageReport
    breaks: list[SeenBreak]
    recompiles: list[Change]
    ending: Ending
    behaviour: Behaviour
    obstacles: list[str]
    """What the containment kept from the program, in sentences."""
    kernels: Path
    """The compiler's cache after this run."""
    seconds: list[float | None] = field(default_factory=list)
    """Of each compiled call, with the backward pass after it; None where it compiled or failed."""
    timeline: list[tuple[int, dict[str, Any]]] = field(default_factory=list)
    """The event of each call and of each backward pass, with its process."""
    backends: set[str] = field(default_factory=set)
    """Those that were given a graph, in a run of `--payoff`."""
    compiling_calls: set[int] = field(default_factory=set)
    units: set[str] = field(default_factory=set)
    callers: set[tuple[str, str | None]] = field(default_factory=set)
    """The file and the name of each function that was running when a unit was first called."""
    running_files: list[list[str]] = field(default_factory=list)
    """For each process, its main script and then its stack at the first compiled call."""
    changed_later: set[str] = field(default_factory=set)
    """The arguments and results that the program went on to change in place."""
    calls: int = 0
    with_backward: int = 0
    last_calls: dict[str, int] = field(default_factory=dict)
    """Where each process was stopped, if it was."""
    nodes: int = 0
    compile_cpu_seconds: float = 0
    measured: list[dict[str, Any]] = field(default_factory=list)

    def aim_at(self, place: Frame, gb_id: str | None = None, recompile: str | None = None) -> Aim:
        return Aim(place.path, self.plan.origin(place.path, place.line), gb_id, recompile)

    @property
    def break_aims(self) -> set[Aim]:
        return {self.aim_at(each.place, each.gb_id) for each in self.breaks}

    @property
    def root_breaks(self) -> list[SeenBreak]:
        """Returns them as they came, less those that only follow from an earlier one.

        A comprehension is a frame of its own only where a break has left its function in eager.
        """
        if not any(each.record.skipped_function for each in self.breaks):
            return self.breaks
        own = (x for x in self.breaks if not _COMPREHENSION.fullmatch(x.place.function or ""))
        return list(own) or self.breaks

    def stack_of(self, seen: SeenBreak) -> list[Frame]:
        """Returns the break's frames from the compiled function on."""
        return [*dropwhile(lambda x: (x.path, x.function) in self.callers, seen.record.frames)]

    @property
    def recompile_count(self) -> int:
        return sum(len(each.compiles) for each in self.recompiles)

    @property
    def cost(self) -> Cost:
        seconds = round(sum(each.seconds or 0 for each in self.report.functions), 3)
        work = (self.report.frames_compiled or 0, self.nodes)
        measured = [each for each in self.measured if "ratios" in each]
        return Cost(
            seconds, self.compile_cpu_seconds, work, [*filter(None, self.seconds)], measured
        )

    @property
    def failures(self) -> list[str]:
        return [each.message for each in self.report.other if each.kind in FAILURES]

    @property
    def died_compiling(self) -> bool:
        """Tells whether a break under `fullgraph=True`, or a fault of the compiler, ended it."""
        has_cause = self.failures or any(each.raised for each in self.report.breaks)
        return bool(self.ending.status and has_cause)


def events_in(folder: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each with the number of its process, which is the same in every run."""
    for process, path in enumerate(sorted(folder.glob("*.jsonl"))):
        with path.open(encoding="utf-8") as lines:
            # A process that was killed may have left half a line.
            yield from ((process, json.loads(line)) for line in lines if line.endswith("\n"))


def behaviour_of(folder: Path, changes: Mapping[Path, Path | None]) -> Behaviour:
    """Its output and its files. Text files are copied to the folder, since the layer goes."""
    effects: list[str] = []
    files: dict[str, Path] = {}
    for path, content in sorted(changes.items()):
        name = short_path(path)
        effects.append(f"{'writes' if content else 'deletes'} {name}")
        if content and content.is_file() and len(files) < _MAX_TEXT_FILES:
            with content.open("rb") as file:
                if b"\0" not in file.read(8192):
                    files[name] = shutil.copyfile(content, folder / f"file-{len(files)}")
    texts = {"standard output": folder / "stdout", "standard error": folder / "stderr"}
    is_alone = len(list(folder.glob("*.jsonl"))) <= 1
    return Behaviour(texts=texts, effects=effects, files=files, in_order=is_alone)
