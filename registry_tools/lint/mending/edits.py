"""What the mends changed in a call's text, and the same change in another copy of that text."""

import difflib
import re
from collections.abc import Mapping
from typing import NamedTuple

from registry_tools.callsites.model import CallSite
from registry_tools.callsites.slips import TextEdit

_TOKEN = re.compile(r"\w+|.", re.DOTALL)


class Change(NamedTuple):
    """One call site, before and after all its mends."""

    was: CallSite
    now: CallSite
    rules: frozenset[str]
    gains_cause: bool
    """It has a `from_exc` now."""
    strings: Mapping[str, str]
    """What each string in its hints has become, as they are written."""


def edits_between(old: str, new: str) -> list[TextEdit]:
    """In whole words. Whole lines that both have are left out first."""
    edits = []
    for start, end, lines in _differences(old.splitlines(True), new.splitlines(True)):
        found = _differences(_TOKEN.findall(old[start:end]), _TOKEN.findall(lines))
        edits += [(start + first, start + last, text) for first, last, text in found]
    return edits


def _differences(old: list[str], new: list[str]) -> list[TextEdit]:
    steps = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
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
    """The copy, which may be spaced, quoted or cut otherwise, with the edits from `old` to `new`.

    None where it lacks the place of one.
    """
    blocks = difflib.SequenceMatcher(None, old, copy, autojunk=False).get_matching_blocks()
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
