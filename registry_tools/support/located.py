"""What every writer of annotations takes: findings, each at a line of a file."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]


class Location(NamedTuple):
    path: str
    line: int | None
    label: str = ""


class Located(NamedTuple):
    rule: str
    severity: Severity
    message: str
    path: str | None
    line: int | None
    subject_id: str | None = None
    """The id of the thing that the finding is about."""
    related: Sequence[Location] = ()
    fingerprint: str = ""
    """A checksum that stays the same when lines move."""

    def with_places(self) -> str:
        """Return the message and its related places, for formats that have no field for them."""
        places = (f"{each.label}: {each.path}:{each.line or 1}" for each in self.related)
        return "\n".join([self.message, *places])


class RuleText(NamedTuple):
    name: str
    severity: Severity
    summary: str
    manual: str
    """The rule's page, in Markdown."""


class LocatedReport(NamedTuple):
    findings: Sequence[Located]
    rules: Sequence[RuleText]
    remarks: Sequence[str] = ()
    """What the report says beside its findings."""
    is_complete: bool = True
    """False where something that was asked for could not be checked."""
