"""Merging the records that tell of one thing at one place."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from registry_tools.messages.identify import Identifier, identified, printed_type
from registry_tools.messages.model import Frame, Message, Record
from registry_tools.messages.trace import TracedRecord
from registry_tools.support.terminal import one_line
from registry_tools.triage.compiles import Histories

MAX_ITEMS = 10_000

_Key = tuple[str, str, tuple[str, int] | None]


@dataclass
class Group:
    """A group is all records of one kind and id at one place."""

    record: Record
    gb_id: str | None
    count: int = 0
    skipped: bool = False
    raised: bool = False
    subject: str | None = None
    tests: set[str] = field(default_factory=set)
    left_in_eager: dict[Frame, None] = field(default_factory=dict)
    """The functions that Dynamo gave up on at this break. Only a trace tells."""
    split: dict[Frame, None] = field(default_factory=dict)
    """The functions whose graph it ended there."""

    @property
    def is_break(self) -> bool:
        return bool(self.gb_id) or self.record.kind in ("logged-break", "raised-break")

    def add(self, record: Record) -> None:
        self.count += 1
        self.skipped |= record.skipped_function
        self.raised |= record.raised
        self.subject = self.subject or record.subject
        if record.frames and not self.record.frames:
            self.record = record
        if isinstance(record, TracedRecord) and record.test:
            self.tests.add(record.test)


def summary(record: Record) -> str:
    if record.detail and not record.messages:
        return one_line(record.detail, 300)
    message = record.messages[0] if record.messages else Message()
    parts = [printed_type(message), message.explanation]
    return one_line(": ".join(filter(None, parts)) or "The text is cut off.", 300)


class Digest:
    """A digest takes records one by one, and keeps only what the report needs of them."""

    def __init__(self) -> None:
        self._groups: dict[_Key, Group] = {}
        self.compiles = Histories()
        self.left_out = 0
        self.frames_compiled: int | None = None
        self.has_unprobed_trace = False
        self.has_text_log = False
        self._met: list[tuple[Group, bool]] = []
        """The breaks of the compile that is being read, and whether each left it in eager."""

    def add(self, record: Record, gb_id: str | None) -> None:
        self.compiles.add(record)
        if isinstance(record, TracedRecord):
            self.frames_compiled = self.frames_compiled or 0
            self.has_unprobed_trace |= not record.is_probed
        else:
            self.has_text_log = True
        if record.kind == "compiled-frame":
            self.frames_compiled = (self.frames_compiled or 0) + (not record.skipped_function)
            self._end_compile(record)
            return
        is_break = record.kind in ("logged-break", "raised-break", "recompile-limit")
        place = record.place
        key: _Key = (
            "break" if is_break else record.kind,
            gb_id or summary(record),
            (place.path, place.line) if place else None,
        )
        if key not in self._groups:
            if len(self._groups) >= MAX_ITEMS:
                self.left_out += 1
                return
            self._groups[key] = Group(record, gb_id)
        self._groups[key].add(record)
        if isinstance(record, TracedRecord) and record.kind == "logged-break" and not record.raised:
            self._met.append((self._groups[key], record.skipped_function))

    def _end_compile(self, frame: Record) -> None:
        for group, gave_up in self._met:
            if frame.place and gave_up == frame.skipped_function:
                (group.left_in_eager if gave_up else group.split)[frame.place] = None
        self._met.clear()

    def groups(self) -> list[Group]:
        """Return the groups, less any warning that only repeats a break which was logged."""
        logged = {name for kind, name, _ in self._groups if kind == "break"}
        return [
            group
            for (kind, name, where), group in self._groups.items()
            if kind != "break-warning"
            or not (("break", name, where) in self._groups or (not where and name in logged))
        ]


def digest_of(records: Iterable[Record], identifier: Identifier) -> Digest:
    digest = Digest()
    for record, identity in identified(records, identifier):
        digest.add(record, identity.gb_id)
    return digest
