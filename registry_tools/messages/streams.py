"""Sorting lines into one stream for each process, since ranks write into each other's messages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from registry_tools.messages.decoding import UnreadableLog
from registry_tools.messages.lines import Passage
from registry_tools.messages.prefixes import Labels, Lines, PrefixRemover, Stamp

# Past this much unparsed text, the finished records are handed on.
_MAX_PENDING = 4_000_000
_MAX_STAMPS = 10_000
# Where a record starts, the surest sign first. A chained traceback starts none.
_RECORD_STARTS = (
    re.compile(r"Graph break (?:in user|\(user)"),
    re.compile(r"(?<!exception:\n\n)(?<!occurred:\n\n)Traceback \(most"),
    re.compile(r"exc\.Unsupported"),
)

_CHAIN = re.compile(r"(?:exception|occurred|due to):\s*$")

_Process = tuple[Labels, str | None]


class Stretch(NamedTuple):
    """Text of one process that no record crosses the ends of."""

    text: str
    is_log_record: bool
    """It starts where a record of torch's logger does."""
    position: int
    """The position orders stretches by their starts, since they are handed on as they end."""


@dataclass
class _Open:
    stamp: Stamp | None
    position: int
    texts: list[str] = field(default_factory=list)

    def stretch(self) -> Stretch:
        return Stretch("\n".join(self.texts), self.stamp is not None, self.position)


class _Sorter:
    def __init__(self) -> None:
        self._open: dict[_Process, _Open] = {}
        self._process: _Process = ((), None)
        self._first_labels: dict[Stamp, Labels] = {}
        self._positions = count()
        self._last_logged = -1
        self.pending = 0

    def _starts_record(self, lines: Lines, current: _Open) -> bool:
        if lines.stamp:
            return lines.stamp != current.stamp
        # A new traceback takes its rank after the log records that came before it.
        return (
            current.position < self._last_logged
            and lines.text.lstrip().startswith("Traceback (most")
            and not _CHAIN.search(" ".join(current.texts[-4:])[-200:])
        )

    def _owner(self, labels: Labels, stamp: Stamp | None) -> _Process:
        if stamp is None:
            return labels, None
        if len(self._first_labels) > _MAX_STAMPS:
            self._first_labels.clear()
        # Output that left its line open, such as a progress bar, stands before the first line.
        first = self._first_labels.setdefault(stamp, labels)
        is_same = first == labels or {*first} > {*labels} or {*first} < {*labels}
        return first if is_same else labels, stamp.pid

    def add(self, lines: Lines) -> Stretch | None:
        """Add the lines, and return the stretch that they end if they start a record."""
        if lines.labels is not None:
            self._process = self._owner(lines.labels, lines.stamp)
        current, ended = self._open.get(self._process), None
        if current is None or self._starts_record(lines, current):
            if current:
                ended = current.stretch()
                self.pending -= len(ended.text) + 1
            current = self._open[self._process] = _Open(lines.stamp, next(self._positions))
            if lines.stamp:
                self._last_logged = current.position
        current.texts.append(lines.text)
        self.pending += len(lines.text) + 1
        return ended

    def flush(self, *, keep_last: bool) -> Iterator[Stretch]:
        opened, self._open, self.pending = self._open, {}, 0
        allowance = _MAX_PENDING // 2 // max(len(opened), 1)
        for process, each in opened.items():
            stretch = each.stretch()
            cut = _unfinished_from(stretch, allowance) if keep_last else len(stretch.text)
            if rest := stretch.text[cut:]:
                position = next(self._positions) if cut else each.position
                self._open[process] = _Open(None if cut else each.stamp, position, [rest])
                self.pending += len(rest) + 1
            yield stretch._replace(text=stretch.text[:cut])


def _unfinished_from(stretch: Stretch, within: int) -> int:
    """Return where the record starts that may still go on."""
    text = stretch.text
    if len(text) <= within:
        return 0
    for pattern in _RECORD_STARTS:
        if starts := [found.start() for found in pattern.finditer(text, len(text) - within)]:
            return max(text.rfind("\n", 0, starts[-1]) + 1, len(text) - within)
    return len(text)


def stretches(passages: Iterable[Passage]) -> Iterator[Stretch]:
    remover, sorter = PrefixRemover(), _Sorter()
    try:
        for passage in passages:
            if passage.after_gap or sorter.pending > _MAX_PENDING:
                yield from sorter.flush(keep_last=not passage.after_gap)
            yield from filter(None, map(sorter.add, remover.lines(passage.text)))
    except UnreadableLog:
        yield from sorter.flush(keep_last=False)  # what came before the damage still counts
        raise
    yield from sorter.flush(keep_last=False)
