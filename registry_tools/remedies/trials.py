"""Running the user's command under a plan, with no change to any of their files."""

import json
import os
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.messages.model import Frame
from registry_tools.messages.sources import records_at
from registry_tools.remedies.model import Plan, Site
from registry_tools.remedies.results import Results, Summary, ValueKey
from registry_tools.triage.report import FAILURES, TriageReport, report_of, tally_of
from registry_tools.triage.watch import watch

_STARTUP = """\
import importlib, importlib.util, sys
spec = importlib.util.spec_from_file_location("_regtool", {package!r})
sys.modules[spec.name] = importlib.util.module_from_spec(spec)
importlib.import_module("_regtool.trial").begin({orders!r})
"""
_PACKAGE = Path(__file__).parents[1] / "inprocess" / "__init__.py"
_SECONDS_FOR_CHILDREN = 10
_TRACEBACK = "Traceback (most recent call last)"
_AFTER_FRAMES = re.compile(r"(?m)^(?:\[rank\d+\]: )?([A-Za-z_][\w.]*(?::.*)?)$")
_FRAME = re.compile(r'File "(.+)", line (\d+)')


class Doubt(NamedTuple):
    """What would go wrong at a line, on data that the run did not have."""

    path: Path
    line: int
    why: str


@dataclass
class Outcome:
    plan: Plan
    report: TriageReport
    sites: list[Site]
    status: int
    timed_out: bool
    stdout: str
    last_error_line: str
    last_traceback: list[Frame]
    """It ends with the user's frames where the error came while compiling."""
    results: Results = field(default_factory=dict)
    seconds: list[float | None] = field(default_factory=list)
    """Of each compiled call; None where it compiled."""
    doubts: list[Doubt] = field(default_factory=list)
    was_stopped: bool = False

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
        return self.status != 0 and any(each.raised for each in self.report.breaks)


@dataclass(frozen=True)
class Trials:
    command: Sequence[str]
    catalogue: Catalogue
    steps: int | None
    timeout: float

    def run(self, plan: Plan, *, in_eager: bool = False) -> Outcome:
        with tempfile.TemporaryDirectory(prefix="regtool-", ignore_cleanup_errors=True) as scratch:
            overlay = {}
            for number, (path, text) in enumerate(plan.texts.items()):
                overlay[str(path)] = os.path.join(scratch, f"{number}.py")
                Path(overlay[str(path)]).write_bytes(text.encode())
            orders = {
                "overlay": overlay,
                "settings": plan.settings,
                "steps": self.steps,
                "in_eager": in_eager,
                "folder": scratch,
            }
            with watch(
                self.command,
                environment={"PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED", "0")},
                startup=_STARTUP.format(package=str(_PACKAGE), orders=orders),
                capture=True,
                timeout=self.timeout,
                wait=_SECONDS_FOR_CHILDREN,
            ) as watched:
                identifier, reader = self.catalogue.identifier, SourceReader(plan.texts)
                records = (records_at(str(path), identifier) for path in watched.traces)
                tally = tally_of(chain.from_iterable(records), identifier)
            stderr = watched.stderr.decode(errors="replace")
            outcome = Outcome(
                plan,
                report_of(tally, self.catalogue, reader),
                [
                    Site(x.gb_id, x.record, reader.clues(x.record))
                    for x in tally.groups()
                    if x.is_break
                ],
                watched.status,
                watched.timed_out,
                watched.stdout.decode(errors="replace"),
                _last_error_line(stderr),
                _last_traceback(stderr),
            )
            _read_journals(Path(scratch), outcome)
        return outcome


def _last_error_line(stderr: str) -> str:
    """torch follows an error with advice, so the last line of all is only the last resort."""
    lines = stderr.strip().split("\n")
    named = _AFTER_FRAMES.search(stderr.rpartition(_TRACEBACK)[2]) if _TRACEBACK in stderr else None
    errors = (line for line in reversed(lines) if "Error: " in line or ".exc." in line)
    return (named[1] if named else next(errors, lines[-1])).strip()


def _last_traceback(stderr: str) -> list[Frame]:
    _, found, text = stderr.rpartition(_TRACEBACK)
    return [Frame(path, int(line)) for path, line in _FRAME.findall(text if found else "")]


def _read_journals(folder: Path, outcome: Outcome) -> None:
    for process, path in enumerate(sorted(folder.glob("*.jsonl"))):
        with path.open(encoding="utf-8") as lines:
            # A process that was killed may have left half a line.
            for event in (json.loads(line) for line in lines if line.endswith("\n")):
                if event["event"] == "call":
                    outcome.seconds.append(event["seconds"])
                elif event["event"] == "doubt":
                    outcome.doubts.append(
                        Doubt(Path(event["path"]).resolve(), event["line"], event["why"])
                    )
                elif event["event"] == "stopped":
                    outcome.was_stopped = True
                for name, value in event.get("values", {}).items():
                    outcome.results[ValueKey(process, event["part"], event["when"], name)] = (
                        Summary(**value)
                    )
