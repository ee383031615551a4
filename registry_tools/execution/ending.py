"""What a finished run left in its folder: how it ended, and the events that it wrote."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from registry_tools.messages.model import Frame
from registry_tools.support.terminal import one_line

_TRACEBACK = "Traceback (most recent call last)"
_AFTER_FRAMES = re.compile(r"(?m)^(?:\[rank\d+\]: )?([A-Za-z_][\w.]*(?::.*)?)$")
_USER_FRAMES = "from user code:"
_FRAME = re.compile(r'File "(.+)", line (\d+), in (\S+)')
_TAIL_BYTES = 2**18


class Ending(NamedTuple):
    """An ending is a run's exit status, with the error that its standard error closes on."""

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


def events_in(folder: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each event of a run with the number of its process, which is the same in every run."""
    for process, path in enumerate(sorted(folder.glob("*.jsonl"))):
        with path.open(encoding="utf-8") as lines:
            # A process that was killed may have left half a line.
            yield from ((process, json.loads(line)) for line in lines if line.endswith("\n"))
