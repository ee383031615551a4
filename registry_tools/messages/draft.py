"""The records of a text while it is being read."""

from dataclasses import dataclass, field

from registry_tools.messages.model import Message, Record, RecordKind

ERRORS: tuple[RecordKind, ...] = (
    "user-error",
    "compile-failure",
    "internal-error",
    "backend-failure",
)


@dataclass
class Draft:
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
    """Of a function that Dynamo gave up on. It prints that twice."""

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
        """The current record, if it is of such a kind and the text is still its own."""
        goes_on = self.is_open or self.is_chained or self.in_log_record or self.one_record
        return self.record if self.record and self.record.kind in kinds and goes_on else None

    @property
    def in_message(self) -> bool:
        return self.is_open and self.message is not None

    def new_message(self) -> Message:
        """A message in the current record, or in a new one where it is not chained to that."""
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
