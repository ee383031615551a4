"""What a phrase's reader is given: its part of the text, and the records so far."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from registry_tools.messages.model import Message, Record, RecordKind

ERRORS: tuple[RecordKind, ...] = (
    "user-error",
    "compile-failure",
    "internal-error",
    "backend-failure",
)


class Section(NamedTuple):
    """One of torch's phrases in a text, with what follows it."""

    name: str
    """The phrase's name in the table."""
    anchor: re.Match[str]
    body: str
    """The text from the phrase to the next label."""

    def before(self, length: int) -> str:
        start = self.anchor.start()
        return self.anchor.string[max(start - length, 0) : start]

    @property
    def line(self) -> str:
        """The whole line that holds the phrase."""
        text, end = self.anchor.string, self.anchor.end()
        start = self.before(300).rpartition("\n")[2]
        return (start + self.anchor[0] + text[end : end + 700].partition("\n")[0]).strip()


@dataclass
class Draft:
    """The records of a text while it is being read."""

    one_record: bool
    """The text is known to be one log record or one chain of exceptions."""
    is_log_record: bool
    records: list[Record] = field(default_factory=list)
    record: Record | None = None
    message: Message | None = None
    is_open: bool = False
    """The record's own words go on: no link, stack or trailer has ended them."""
    is_chained: bool = False
    """The next traceback or message belongs to the same record."""
    in_log_record: bool = False
    """All further tracebacks and messages belong to the same record."""
    repeated_traceback: str | None = None
    """The traceback of a function that Dynamo gave up on, which it prints twice."""

    def start(self, kind: RecordKind) -> Record:
        return self.record_of(Record(kind))

    def record_of(self, record: Record) -> Record:
        """Go on with the given record, unless there can be only one."""
        if not (self.one_record and self.record):
            self.record = record
            self.records.append(record)
        self.message, self.is_chained, self.is_open = None, False, True
        return self.record

    def open_record(self, *kinds: RecordKind) -> Record | None:
        """Return the current record, if it is of such a kind and the text is still its own."""
        goes_on = self.is_open or self.is_chained or self.in_log_record or self.one_record
        return self.record if self.record and self.record.kind in kinds and goes_on else None

    @property
    def in_message(self) -> bool:
        return self.is_open and self.message is not None

    def new_message(self) -> Message:
        """Start a message in the current record, or in a new one if it is not chained to that."""
        record = self.open_record("user-error", "compile-failure")
        if record:
            record.kind, record.detail, record.frames = "raised-break", "", []
        else:
            record = self.record
            if (
                record is None
                or record.kind not in ("logged-break", "raised-break")
                or (record.messages and not (self.is_chained or self.in_log_record))
            ):
                record = self.start("raised-break")
        self.message, self.is_chained, self.is_open = Message(), False, True
        record.messages.append(self.message)
        return self.message
