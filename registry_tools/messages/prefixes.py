"""Taking off what loggers and launchers put before torch's lines, and noting whose they are.

There is no list of prefixes. What stands before two different fixed phrases of a message, on
nearby lines, is a prefix, whoever put it there.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from registry_tools.messages.lines import has_marker
from registry_tools.messages.phrases import HEADER, LINE_OPENING

_MAX_PREFIX = 300
_MAX_SHAPES = 40

_VARYING = re.compile(r"\d+|\s+")
TIME = re.compile(r"\d{2,4}[-/]\d\d(?:[-/]\d\d)?T?|\d\d:\d\d:\d\d(?:[.,]\d+)?Z?")
LABEL = re.compile(
    r"\b[A-Za-z][\w.-]{0,60}?[=:\[]?\d+\b|^\s*\d+:|(?:[Rr]ank|RANK|pid|PID) \d+"
    r"|(?<![\w.-])[\w.-]{1,60}(?= *\|)"
)
RANK = r"(?:\[\w{1,30}\]:)+"
_PYTHON_OUTPUT = re.compile(
    r"\n(?=[ \t]{0,80}(?:Traceback \(most recent call last\)|torch\._dynamo\.exc\.))"
)

Labels = tuple[str, ...]
"""The words of a prefix that may name a process, such as `rank3` and `pid=7`."""


class Stamp(NamedTuple):
    """What the lines of one record of torch's logger have in common."""

    pid: str
    time: str
    source: str


class Lines(NamedTuple):
    """Consecutive lines of one writer, without their prefixes."""

    text: str
    labels: Labels | None
    """Lines with no labels belong with the lines before them."""
    stamp: Stamp | None = None


def _shape(prefix: str) -> str:
    """Return a pattern for the prefix with any numbers and spacing."""
    prefix = prefix.strip()
    parts, done = [], 0
    for found in _VARYING.finditer(prefix):
        varying = r"\d+" if found[0][0].isdigit() else r"[^\S\n]+"
        parts += [re.escape(prefix[done : found.start()]), varying]
        done = found.end()
    ending = r"(?!\w)" if prefix[-1:].isalpha() else ""
    return "".join([*parts, re.escape(prefix[done:]), ending])


@lru_cache(maxsize=1024)
def _labels(prefix: str) -> Labels:
    return _timeless_labels(TIME.sub(" ", prefix))


@lru_cache(maxsize=1024)
def _timeless_labels(prefix: str) -> Labels:
    return tuple(LABEL.findall(prefix))


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _split_at_headers(text: str) -> Iterator[Lines | str]:
    """Yield the lines under each header of torch's logger, and the text between them."""
    done = end = 0
    while header := HEADER.search(text, done):
        start = max(text.rfind("\n", done, header.start()) + 1, done)
        before = text[start : header.start()]
        if len(before) > _MAX_PREFIX or (len(before) > 60 and has_marker(before)):
            yield text[done : header.start()]
        elif start > done:
            yield text[done : start - 1]
        if end < header.end():
            end = _line_end(text, header.end())
        if following := HEADER.search(text, header.end(), end):  # a flattened log
            done = following.start()
            if before.strip() and text.endswith(before, header.end(), done):
                done -= len(before)
            body = text[header.end() : done]
        else:
            # Most records have the very same prefix on every line, and go in one step.
            prefix = "\n" + text[start : header.end()]
            while end >= 0 and text.startswith(prefix, end):
                end = text.find("\n", end + len(prefix))
            end = len(text) if end < 0 else end
            body = text[header.end() : end].replace(prefix + " ", "\n").replace(prefix, "\n")
            done = end + 1
        stamp = Stamp(header["pid"], header["time"], "".join((header["source"] or "").split()))
        yield Lines(body.removeprefix(" "), _labels(before[-_MAX_PREFIX:]), stamp)
    if done < len(text):
        yield text[done:]


def _line_splitter(shapes: Iterable[str]) -> re.Pattern[str]:
    longest_first = "|".join([*sorted(shapes, key=len, reverse=True), RANK])
    return re.compile(rf"\n(?:[^\S\n]{{0,80}}({longest_first}) ?)?")


class PrefixRemover:
    def __init__(self) -> None:
        self._shapes: dict[str, None] = {}
        self._prefix = _line_splitter([])

    def lines(self, passage: str) -> Iterator[Lines]:
        parts = list(_split_at_headers(passage))
        self._learn("\n".join(part for part in parts if isinstance(part, str)))
        for part in parts:
            if isinstance(part, Lines):
                yield part
            elif self._shapes or "]:" in part:
                yield from self._without_prefixes(part)
            else:
                yield from _unprefixed(part)

    def _without_prefixes(self, text: str) -> Iterator[Lines]:
        pieces = self._prefix.split("\n" + text)
        for prefix, run in groupby(zip(pieces[1::2], pieces[2::2], strict=True), itemgetter(0)):
            lines = "\n".join(map(itemgetter(1), run))
            if prefix is None:
                yield from _unprefixed(lines)
            else:
                yield Lines(lines, _labels(prefix[-_MAX_PREFIX:]))

    def _learn(self, text: str) -> None:
        phrases: dict[str, set[str]] = {}
        shapes: dict[str, str] = {}
        position = 0
        while found := LINE_OPENING.search(text, position):
            start = text.rfind("\n", 0, found.start()) + 1
            position = _line_end(text, found.end())
            prefix = text[start : found.start()]
            if len(prefix) > _MAX_PREFIX or not prefix.strip():
                continue
            shape = shapes.get(prefix) or shapes.setdefault(prefix, _shape(prefix))
            seen = phrases.setdefault(shape, set())
            seen.add(found[0])
            # A paste of two lines has one phrase, but the type's line has the prefix too.
            if found[0] == "Explanation:" and start and len(phrases) <= _MAX_SHAPES:
                before = text[text.rfind("\n", 0, start - 1) + 1 : start]
                if found[0] not in before and re.match(shape, before.lstrip()):
                    seen.add("type")
        if new := [
            shape for shape, seen in phrases.items() if len(seen) > 1 and shape not in self._shapes
        ]:
            self._shapes = dict.fromkeys([*self._shapes, *new][-_MAX_SHAPES:])
            self._prefix = _line_splitter(self._shapes)


def _unprefixed(text: str) -> Iterator[Lines]:
    """Yield lines that have no prefix. A traceback among them continues no log record."""
    first, *tracebacks = _PYTHON_OUTPUT.split("\n" + text, maxsplit=1)
    if first:
        yield Lines(first[1:], None)
    for traceback in tracebacks:
        yield Lines(traceback, ())
