"""What one trial showed."""

import json
import re
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from registry_tools.files import short_path
from registry_tools.messages.model import Frame
from registry_tools.remedies.model import Plan, SeenBreak
from registry_tools.triage.report import FAILURES, TriageReport
from registry_tools.verify.behaviour import Behaviour

_TRACEBACK = "Traceback (most recent call last)"
_AFTER_FRAMES = re.compile(r"(?m)^(?:\[rank\d+\]: )?([A-Za-z_][\w.]*(?::.*)?)$")
_FRAME = re.compile(r'File "(.+)", line (\d+)')
_TAIL_BYTES = 2**18
_MAX_TEXT_FILES = 200


class Ending(NamedTuple):
    status: int
    timed_out: bool
    last_error_line: str
    last_traceback: list[Frame]
    """It ends with the user's frames where the error came while compiling."""

    @classmethod
    def read(cls, status: int, timed_out: bool, stderr: Path) -> "Ending":
        with stderr.open("rb") as file:
            file.seek(max(stderr.stat().st_size - _TAIL_BYTES, 0))
            tail = file.read().decode(errors="replace")
        _, found, traceback = tail.rpartition(_TRACEBACK)
        frames = [Frame(path, int(line)) for path, line in _FRAME.findall(traceback * bool(found))]
        # torch follows an error with advice, so the last line of all is only the last resort.
        lines = tail.strip().split("\n")
        named = _AFTER_FRAMES.search(traceback) if found else None
        errors = (line for line in reversed(lines) if "Error: " in line or ".exc." in line)
        error = (named[1] if named else next(errors, lines[-1])).strip()
        return cls(status, timed_out, error, frames)


@dataclass
class Outcome:
    plan: Plan
    report: TriageReport
    breaks: list[SeenBreak]
    ending: Ending
    behaviour: Behaviour
    refused: list[str]
    """The writes that could not be diverted."""
    recompiles: list[SeenBreak] = field(default_factory=list)
    seconds: list[float | None] = field(default_factory=list)
    """Of each compiled call, with the backward pass after it; None where it compiled or failed."""
    compiling_calls: set[int] = field(default_factory=set)
    doubts: list[tuple[Frame, str]] = field(default_factory=list)
    """What would go wrong at a line, on data that the run did not have."""
    running_files: list[list[str]] = field(default_factory=list)
    """For each process, its main script and then its stack at the first compiled call."""
    changed_later: set[str] = field(default_factory=set)
    """The arguments and results that the program went on to change in place."""
    was_stopped: bool = False

    @property
    def troubles(self) -> list[SeenBreak]:
        return [*self.breaks, *self.recompiles]

    def recompiles_for(self, seen: SeenBreak | None = None) -> int:
        """For that cause in that function, or else for all."""
        return sum(
            len(each.change.compiles)
            for each in self.recompiles
            if each.change
            if not (seen and seen.change)
            or (each.change.key, each.place.function) == (seen.change.key, seen.place.function)
        )

    @property
    def compile_seconds(self) -> float:
        return round(sum(each.seconds or 0 for each in self.report.functions), 3)

    @property
    def frames_in_eager(self) -> int:
        skipped = sum(each.fell_back_to_eager for each in self.report.breaks)
        return skipped + sum(
            each.fell_back_to_eager or each.kind == "skipped-frame" for each in self.report.other
        )

    @property
    def failures(self) -> list[str]:
        return [each.message for each in self.report.other if each.kind in FAILURES]

    @property
    def died_of_a_break(self) -> bool:
        return self.ending.status != 0 and any(each.raised for each in self.report.breaks)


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
