"""Edits of a text: finding them, making them, and making them again in another copy of it."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from difflib import SequenceMatcher

TextEdit = tuple[int, int, str]
"""It stands for `text[start:end] = new`."""


def offset_of(lines: Sequence[str], line: int, column: int) -> int:
    """Return the index in a text of a place that `ast` gives, whose column counts bytes."""
    before = lines[line - 1].encode()[:column].decode()
    return sum(len(each) + 1 for each in lines[: line - 1]) + len(before)


def matcher(old: Sequence[str], new: Sequence[str]) -> "SequenceMatcher[str]":
    from difflib import SequenceMatcher  # a run that mends nothing does without it

    return SequenceMatcher(None, old, new, autojunk=False)


def edits_between(old: str, new: str) -> list[TextEdit]:
    """Return the edits, of whole words, that make `new` of `old`. Lines are compared first."""
    edits = []
    for start, end, lines in _differences(old.splitlines(True), new.splitlines(True)):
        found = _differences(*(re.findall(r"(?s)\w+|.", x) for x in (old[start:end], lines)))
        edits += [(start + first, start + last, text) for first, last, text in found]
    return edits


def _differences(old: list[str], new: list[str]) -> list[TextEdit]:
    steps = matcher(old, new).get_opcodes()
    return [
        (len("".join(old[:start])), len("".join(old[:end])), "".join(new[first:last]))
        for kind, start, end, first, last in steps
        if kind != "equal"
    ]


def with_edits(text: str, edits: list[TextEdit]) -> str:
    for start, end, new in reversed(edits):
        text = text[:start] + new + text[end:]
    return text


def carried(old: str, new: str, copy: str) -> str | None:
    """Return the copy with the edits from `old` to `new`, or None where it has no place for one.

    The copy may be spaced, quoted or cut otherwise than `old`.
    """
    blocks = matcher(old, copy).get_matching_blocks()
    places = {was + n: now + n for was, now, count in blocks for n in range(count)}
    edits = []
    for start, end, text in edits_between(old, new):
        anchors = range(start, end) or [max(start - 1, 0)]
        if not all(each in places for each in anchors):
            return None
        if start == end:
            at = places[start - 1] + 1 if start else places[0]
            edits.append((at, at, text))
        else:
            edits += [(places[n], places[n] + 1, text if n == start else "") for n in anchors]
    return with_edits(copy, edits)
