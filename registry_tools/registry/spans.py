"""Where the members of a JSON object or array stand in its text, which `json` does not tell."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

_FILLER = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class Member(NamedTuple):
    key: str | int
    value: Any
    start: int
    value_start: int
    end: int


def _skip(text: str, position: int) -> int:
    filler = _FILLER.match(text, position)
    return filler.end() if filler else position


def members(text: str, position: int = 0) -> Iterator[Member]:
    """The members of the value at `position`, repeated keys included. The text is valid JSON."""
    position = _skip(text, position)
    opener = text[position]
    if opener not in "{[":
        return
    position = _skip(text, position + 1)
    index = 0
    while text[position] not in "}]":
        start = position
        key: str | int = index
        if opener == "{":
            key, position = _DECODER.raw_decode(text, position)
            position = _skip(text, position)
        value, end = _DECODER.raw_decode(text, position)
        yield Member(key, value, start, position, end)
        position = _skip(text, end)
        index += 1


class Finder:
    """Finds members by path, and reads each container once however often it is asked."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._children: dict[int, dict[str | int, Member]] = {}

    def descend(self, member: Member, path: Sequence[str | int]) -> Member:
        """The member at the path, or the deepest one on the way that exists."""
        for step in path:
            if member.value_start not in self._children:
                found = members(self._text, member.value_start)
                self._children[member.value_start] = {child.key: child for child in found}
            if step not in self._children[member.value_start]:
                break
            member = self._children[member.value_start][step]
        return member
