"""Reading a log of any size in constant memory, and parsing only the parts near a break."""

import io
import json
import re
from collections.abc import Iterator
from typing import BinaryIO

from registry_tools.messages.anchors import BOUNDARY, MARKERS
from registry_tools.messages.model import Record
from registry_tools.messages.parser import read_records
from registry_tools.messages.prefixes import PrefixRemover, joined

_BLOCK = 16_384
# Past this much unparsed text, the finished records are handed on.
_MAX_PENDING = 4_000_000
_TRACEBACK = re.compile(r"\s*(?:Traceback \(most recent call last\)|torch\._dynamo\.exc\.)")
_RECORD_START = re.compile(r"\x1e|Graph break (?:in user|\(user)|Traceback \(most|exc\.Unsupported")


def open_text(stream: BinaryIO) -> io.TextIOWrapper:
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]), "replace")


def _blocks(text: io.TextIOBase) -> Iterator[str]:
    """Whole lines, except that a very long line comes in parts."""
    while block := text.read(_BLOCK):
        yield block + ("" if block.endswith("\n") else text.readline(64 * _BLOCK))


def passages(text: io.TextIOBase) -> Iterator[str | None]:
    """The blocks that hold a marker, with their neighbours; None where some were left out."""
    held, after_marker = None, True
    for block in _blocks(text):
        if any(marker in block for marker in MARKERS):
            yield (held or "") + block
            held, after_marker = None, True
        elif after_marker:
            yield block
            after_marker = 'File "' in block
        else:
            if held is None:
                yield None
            held = block


class LogReader:
    """Sorts lines by process, since ranks write into each other's messages."""

    def __init__(self) -> None:
        self._remover = PrefixRemover()
        self._lines: dict[str, list[str]] = {}
        self._process = ""
        self._pending = 0
        self.opening = ""
        """The start of the text without prefixes, for a paste that holds no whole record."""

    def read(self, text: io.TextIOBase) -> Iterator[Record]:
        for passage in passages(text):
            if passage is not None:
                self._add(passage)
            if passage is None or self._pending > _MAX_PENDING:
                yield from self._flush(keep_last=passage is not None)
        yield from self._flush(keep_last=False)

    def _add(self, passage: str) -> None:
        self._pending += len(passage)
        for process, line in self._remover.lines(passage.removesuffix("\n")):
            if process is not None:
                self._process = process
            elif _TRACEBACK.match(line):
                self._process = ""  # no continuation of a log record, but Python's own output
            self._lines.setdefault(self._process, []).append(line)

    def _flush(self, *, keep_last: bool) -> Iterator[Record]:
        texts = {process: joined(lines) for process, lines in self._lines.items()}
        self._lines, self._pending = {}, 0
        allowance = _MAX_PENDING // 2 // max(len(texts), 1)
        for process, text in texts.items():
            self.opening = self.opening or text[:_BLOCK].replace(BOUNDARY, "")
            if keep_last and (cut := _last_record_start(text, allowance)) is not None:
                text, self._lines[process] = text[:cut], [text[cut:]]
            yield from read_records(text)


def _last_record_start(text: str, within: int) -> int | None:
    """Where the record starts that may still be unfinished."""
    starts = {
        found[0][0]: found.start()
        for found in _RECORD_START.finditer(text, max(len(text) - within, 0))
    }
    start = next((starts[kind] for kind in "\x1eGTe" if kind in starts), None)
    return None if start is None else text.rfind("\n", 0, start) + 1
