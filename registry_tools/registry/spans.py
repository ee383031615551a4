"""Finding where the members of a JSON object or array stand, which `json` does not tell."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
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
    """Yield the members of the value at `position` in valid JSON, repeated keys included."""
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


def descend(text: str, member: Member, *path: str | int) -> Member:
    """Return the member at a path below another, or the deepest one on the way that exists."""
    for step in path:
        if step not in (children := _children(text, member.value_start)):
            break
        member = children[step]
    return member


@lru_cache(maxsize=8)  # an entry with many faults is asked for each
def _children(text: str, position: int) -> dict[str | int, Member]:
    return {child.key: child for child in members(text, position)}
