"""Undoing what loggers, launchers and terminals did to torch's lines.

There is no list of prefixes. What stands before two different fixed phrases of a message, on
nearby lines, is a prefix, whoever put it there.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex as re

from registry_tools.messages.anchors import BOUNDARY

_MAX_PREFIX = 300
_MAX_SHAPES = 40

_COLOUR = re.compile(
    r"(?:\x1b|\\u001[bB]|\\x1b|\\033|#033|\^\[|\u241b)\[[0-9;?]{0,40}[A-Za-z]"
    r"|\x1b\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)|[\x00\x1e\ufeff]"
)
_COLOUR_SIGNS = ("\x1b", "\\", "#033", "^[", "\x00", "\x1e")
_BOX = re.compile(r"[\u2500-\u257f]")
_ASCII_BOX = re.compile(r"^([ \t]*)\|(.*)\|[ \t]*$")
# An escaped line break before one of a message's lines. In `C:\new` a small letter follows.
_ESCAPED_MESSAGE = re.compile(
    r"(?:\\n|#012)(?:from user|(?![a-z])(?:\\t)?[^\\#]{0,300}?"
    r"(?:Explanation:|Hint:|Graph Break|File \\*\"))"
)
_ESCAPE = re.compile(r"""\\[\\nrt"'/]|#012""")
_UNESCAPED = {"\\n": "\n", "#012": "\n", "\\r": "", "\\t": "\t"}

# The header of torch's own logger. What follows the process id may have been wrapped.
_HEADER = re.compile(r"[VDIWEC]\d{4} (\d\d:\d\d:\d\d\.\d++) ++(\d++)(?= |$)")
_HEADER_REST = re.compile(
    r"\x00[^\]\x00]{0,300}\](?:\s?\[[\d/_!\s]{1,30}\])?(?:\s?\[\s*_\s*_[\w\s]{1,40}\])? ?"
)
_PHRASE = re.compile(
    r"Graph break (?:in user|\(user)|Graph Break Reason:|Explanation:|Hint:|Developer debug|"
    r"For more details|from user code|User code traceback|Traceback \(most|File \"|"
    r"torch\._dynamo\.exc\.|Set TORCHDYNAMO"
)
_VARYING = re.compile(r"\d+|\s+")
_TIME = re.compile(r"\d{2,4}[-/]\d\d(?:[-/]\d\d)?T?|\d\d:\d\d:\d\d(?:[.,]\d+)?Z?")
_PROCESS = re.compile(
    r"\b[A-Za-z][\w.-]{0,60}?[=:\[]?\d++\b|^\s*\d+:|(?i:rank|pid) \d+|[\w.-]{1,60}(?= *\|)"
)
_RANK = re.compile(r"^(?:\[\w{1,30}\]:)+")


class Line(NamedTuple):
    process: str | None
    """None where nothing on the line tells, so that it belongs with the line before."""
    text: str


def plain_lines(text: str) -> Iterator[str]:
    """Lines with no colour, box or escaping."""
    # Nearly all text has neither, and these tests are many times quicker than the patterns.
    if not text.isascii() or any(sign in text for sign in _COLOUR_SIGNS):
        text = _BOX.sub(" ", _COLOUR.sub("", text))
    for line in text.split("\n"):
        if line.startswith("{") and line.rstrip().endswith("}"):
            with suppress(ValueError, RecursionError):
                line = _logged_text(json.loads(line))
        if "\\n" in line or "#012" in line:
            for _ in range(2):  # a repr inside JSON is escaped twice
                if _ESCAPED_MESSAGE.search(line):
                    line = _ESCAPE.sub(lambda found: _UNESCAPED.get(found[0], found[0][1]), line)
        for part in line.split("\n"):
            yield from _split_at_headers(_ASCII_BOX.sub(r"\1\2", part) if "|" in part else part)


def _split_at_headers(line: str) -> list[str]:
    """A flattened log has many of them on one line."""
    cuts = [header.start() for header in _HEADER.finditer(line)][1:]
    if not cuts:
        return [line.rstrip()]
    return [line[start:end].rstrip() for start, end in pairwise([0, *cuts, len(line)])]


def _logged_text(entry: dict[str, object]) -> str:
    """The message of a structured log's line."""
    names = ("log", "message", "msg", "text", "textPayload", "exc_info", "exception")
    texts = [value for name in names if isinstance(value := entry.get(name), str)]
    if not texts:
        raise ValueError("no message")
    return _COLOUR.sub("", "\n".join(texts)).removesuffix("\n")


def _shape(prefix: str) -> str:
    """A pattern for the prefix with any numbers and spacing."""
    prefix = prefix.strip()
    parts, done = [r"\s*+"], 0
    for found in _VARYING.finditer(prefix):
        parts += [
            re.escape(prefix[done : found.start()]),
            r"\d++" if found[0][0].isdigit() else r"\s++",
        ]
        done = found.end()
    return "".join([*parts, re.escape(prefix[done:]), r"(?!\w)" * prefix[-1:].isalpha()])


def _process(prefix: str) -> str:
    return _process_in(prefix[-_MAX_PREFIX:])


@lru_cache(maxsize=1024)
def _process_in(prefix: str) -> str:
    return " ".join(_PROCESS.findall(_TIME.sub(" ", prefix)))


class PrefixRemover:
    def __init__(self) -> None:
        self._shapes: dict[str, None] = {}
        self._prefix: re.Pattern[str] | None = None
        self._stamps: dict[str, str] = {}

    def _learn(self, lines: list[str]) -> None:
        phrases: dict[str, set[str]] = {}
        shapes: dict[str, str] = {}
        for before, line in pairwise(["", *lines]):
            found = _PHRASE.search(line, 0, _MAX_PREFIX)
            if (
                found
                and line[: found.start()].strip()
                and not _HEADER.search(line, 0, found.start())
            ):
                prefix = line[: found.start()]
                shape = shapes.get(prefix) or shapes.setdefault(prefix, _shape(prefix))
                phrases.setdefault(shape, set()).add(found[0])
                # A paste of two lines has one phrase, but the type's line has the prefix too.
                if found[0] == "Explanation:" and found[0] not in before and before[:1] == line[:1]:
                    same = len(phrases) <= _MAX_SHAPES and re.match(shape, before)
                    phrases[shape] |= {"type"} if same else set()
        if new := [
            shape for shape, seen in phrases.items() if len(seen) > 1 and shape not in self._shapes
        ]:
            self._shapes = dict.fromkeys([*self._shapes, *new][-_MAX_SHAPES:])
            self._prefix = re.compile("|".join(sorted(self._shapes, key=len, reverse=True)))

    def lines(self, text: str) -> Iterator[Line]:
        lines = list(plain_lines(text))
        self._learn(lines)
        for line in lines:
            if header := _HEADER.search(line, 0, 4 * _MAX_PREFIX):
                yield self._after_header(line, header)
            elif prefix := (self._prefix and self._prefix.match(line)) or _RANK.match(line):
                yield Line(_process(prefix[0]), line[prefix.end() :].removeprefix(" "))
            else:
                yield Line(None, line)

    def _after_header(self, line: str, header: re.Match[str]) -> Line:
        process = f"{_process(line[: header.start()])} {header[2]}"
        # The lines of one record have the same time, and the same place in torch's source.
        stamp = header[1] + line[header.end() : header.end() + 40].partition("]")[0]
        if len(self._stamps) > 10_000:
            self._stamps.clear()
        starts_record, self._stamps[process] = self._stamps.get(process) != stamp, stamp
        return Line(process, BOUNDARY * starts_record + "\x00" + line[header.end() :])


def joined(lines: Iterable[str]) -> str:
    """One process's text, with the rest of each header taken out."""
    return _HEADER_REST.sub("", "\n".join(lines)).replace("\x00", "")
