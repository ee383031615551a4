"""Reads a unified diff as people and coding agents write it: its counts may be wrong."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from registry_tools.support.errors import RegtoolError

_FILE = re.compile(r"^--- ([^\t\n]+).*\n\+\+\+ ([^\t\n]+).*\n(?=@@)", re.MULTILINE)
_HUNK = re.compile(r"^@@(?: -(\d+))?.*\n((?:[-+ \\].*\n|\n)*)", re.MULTILINE)


class Hunk(NamedTuple):
    line: int | None
    rows: list[str]
    """Each starts with a space, `-` or `+`."""


class FileDiff(NamedTuple):
    old_name: str
    new_name: str
    hunks: list[Hunk]


def file_diffs(text: str) -> Iterator[FileDiff]:
    """Yield nothing where the text is no diff."""
    parts = _FILE.split(text if text.endswith("\n") else text + "\n")
    for old_name, new_name, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        hunks = []
        for line, rows in _HUNK.findall(body.partition("\n-- \n")[0] + "\n"):  # a mail's signature
            # An editor may have stripped the space from a blank line of context.
            marked = [each or " " for each in rows.rstrip().split("\n")]
            hunks.append(Hunk(int(line) if line else None, [x for x in marked if x[0] != "\\"]))
        yield FileDiff(old_name.strip(), new_name.strip(), hunks)


def applied(diff: FileDiff, lines: Sequence[str]) -> list[str]:
    """Return the lines with the hunks applied, each where it fits nearest to its stated place."""
    result, done = list[str](), 0
    bare = [each.rstrip() for each in lines]
    for number, (line, rows) in enumerate(diff.hunks, 1):
        old = [each[1:].rstrip() for each in rows if each[0] != "+"]
        starts = range(done, len(lines) - len(old) + 1)
        fitting = [x for x in starts if bare[x : x + len(old)] == old]
        if not fitting or (line is None and fitting[1:]):
            how = "fits in several places of" if fitting else "does not fit"
            raise RegtoolError(
                f"Hunk {number} {how} {diff.new_name}. Make the patch from the file as it is."
            )
        stated = (line or 1) - 1 if old else line or 0
        start = min(fitting, key=lambda each: abs(each - stated))
        result += lines[done:start]
        done = start
        for row in rows:
            result += {" ": lines[done : done + 1], "+": [f"{row[1:]}\n"], "-": []}[row[0]]
            done += row[0] != "+"
    return [*result, *lines[done:]]
