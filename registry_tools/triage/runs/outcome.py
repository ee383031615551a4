"""What one contained run showed."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from registry_tools.catalogue.clues import Clues
from registry_tools.execution.ending import Ending
from registry_tools.messages.model import Frame, Record
from registry_tools.support.files import short_path
from registry_tools.triage.compiles import Trigger
from registry_tools.triage.report import FAILURES, Covered, TriageReport
from registry_tools.verify.behaviour import Behaviour

MIN_CALLS = 5
"""The fewest timed calls from which a step's time is told."""
SMALLEST_CHANGE = 1.1
"""The factor by which two times have to differ to count as different."""
_MAX_TEXT_FILES = 200


class SeenBreak(NamedTuple):
    gb_id: str | None
    record: Record
    clues: Clues

    @property
    def place(self) -> Frame:
        return self.record.place or Frame("", 0)


@dataclass
class Outcome:
    """An outcome is all that one run showed: its report, its behaviour and its times."""

    report: TriageReport
    breaks: list[SeenBreak]
    recompiles: list[Trigger]
    ending: Ending
    behaviour: Behaviour
    obstacles: list[str]
    """What the containment kept from the program, in sentences."""
    kernels: Path
    """The compiler's cache after this run."""
    seconds: list[float | None] = field(default_factory=list)
    """The time of each compiled call with its backward pass; None where it compiled or failed."""
    timeline: list[tuple[int, dict[str, Any]]] = field(default_factory=list)
    """The event of each call and of each backward pass, with its process."""
    backends: set[str] = field(default_factory=set)
    """The backends that were given a graph, in a run of `--payoff`."""
    compiling_calls: set[int] = field(default_factory=set)
    units: set[str] = field(default_factory=set)
    callers: set[tuple[str, str | None]] = field(default_factory=set)
    """The file and the name of each function that was running when a unit was first called."""
    running_files: list[list[str]] = field(default_factory=list)
    """Each process gives its main script, and then its stack at the first compiled call."""
    changed_later: set[str] = field(default_factory=set)
    """The arguments and results that the program went on to change in place."""
    calls: int = 0
    with_backward: int = 0
    last_calls: dict[str, int] = field(default_factory=dict)
    """Each process that was stopped maps to the number of its last call."""
    nodes: int = 0
    compile_cpu_seconds: float = 0
    measured: list[dict[str, Any]] = field(default_factory=list)

    @property
    def covered(self) -> Covered:
        is_cut = bool(self.last_calls)
        return Covered(calls=self.calls, with_backward=self.with_backward, cut_short=is_cut)

    @property
    def failures(self) -> list[str]:
        return [each.message for each in self.report.other if each.kind in FAILURES]

    @property
    def died_compiling(self) -> bool:
        """Tell whether a break under `fullgraph=True`, or a fault of the compiler, ended it."""
        has_cause = self.failures or any(each.raised for each in self.report.breaks)
        return bool(self.ending.status and has_cause)


def behaviour_of(folder: Path, changes: Mapping[Path, Path | None]) -> Behaviour:
    """Return a run's output and files. Text files are copied, since their layer goes."""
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
