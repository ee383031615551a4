"""What rules report."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple

from registry_tools.callsites.model import CallSite
from registry_tools.support.cache import digest
from registry_tools.support.located import Located, Location, Severity


class _Output:
    """A part of the JSON report. pydantic makes its schema, but is too slow to import for more."""

    __pydantic_config__: ClassVar = {"json_schema_serialization_defaults_required": True}


def _described(description: str) -> dict[str, str]:
    return {"description": description}


class MendAt(NamedTuple):
    """A call to which `--fix` is to apply the rule's mend, and the mend's other arguments."""

    path: str
    line: int
    arguments: tuple[object, ...] = ()


def mends_at(sites: Iterable[CallSite], *arguments: object) -> list[MendAt]:
    return [MendAt(site.path, site.line, arguments) for site in sites]


class Violation(NamedTuple):
    """One fault, as a rule's check yields it."""

    gb_id: str | None
    message: str
    at: Location
    related: tuple[Location, ...] = ()
    subject: str = ""
    """What tells it from the rule's other findings on that id. It has nothing that regtool has
    worked out or worded, so that it stays the same in every release."""
    is_inferred: bool = False
    """Earlier releases of regtool may have put it otherwise, as where it quotes variables."""
    severity: Severity | None = None
    """It is given only where it is not the rule's own."""
    is_new: bool | None = None
    """A rule that is given the `fork` says for itself whether the base lacked this fault."""
    mends: Sequence[MendAt] = ()
    repair: Literal["rewrite", "join-fragments", "register", "restore", "drop-drafts"] | None = None
    """What `--fix` is to do in the registry. `rewrite` is of `field`, `register` of `subject`."""
    field: str = ""

    @property
    def can_repair(self) -> bool:
        """Return whether the repair ends it. An entry that loses its drafts is still retired."""
        return self.repair not in (None, "drop-drafts")


def fingerprint_of(rule: str, gb_id: str | None, subject: str) -> str:
    return digest(rule, gb_id or "", subject)[:16]


@dataclass
class Related(_Output):
    path: str
    line: int | None
    label: str


@dataclass
class Finding(_Output):
    rule: str
    severity: Severity
    gb_id: str | None
    message: str
    path: str
    line: int | None
    related: list[Related]
    fingerprint: str = field(metadata=_described("Stays the same when lines move."))
    fixable: bool
    fixable_unsafely: bool = field(metadata=_described("--unsafe-fixes mends it."))
    violation: Violation = field(metadata={"exclude": True})
    is_new: bool | None = field(
        default=None,
        metadata=_described(
            "The base did not have it. Null with no base, or if it rests on a run."
        ),
    )

    def located(self) -> Located:
        related = [Location(each.path, each.line, each.label) for each in self.related]
        place = self.path, self.line
        return Located(
            self.rule, self.severity, self.message, *place, self.gb_id, related, self.fingerprint
        )


@dataclass
class Skipped(_Output):
    rule: str
    reason: str
    by_choice: bool = field(
        metadata=_described("Options left it out, and nothing was missing or broken.")
    )


@dataclass
class BaselineEntry(_Output):
    """A finding as a baseline holds it: no line, no path and no text."""

    rule: str
    gb_id: str | None
    fingerprint: str
    scheme: int = field(default=1, metadata=_described("1: the hash may be of a whole message."))


@dataclass
class LintReport(_Output):
    """The output of `regtool lint --format json` and `regtool validate --format json`."""

    version: int = 1
    findings: list[Finding] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    checked: list[str] = field(default_factory=list, metadata=_described("The rules that ran."))
    left_out: int = field(default=0, metadata=_described("The scripts that --changed did not run."))
    left_out_ids: list[str] = field(
        default_factory=list, metadata=_described("The ids of those scripts.")
    )
    partly_checked: list[str] = field(
        default_factory=list, metadata=_described("The rules that judge scripts.")
    )
    notices: list[str] = field(default_factory=list)
    baselined: int = 0
    stale_baseline: list[BaselineEntry] = field(default_factory=list)
    base: str | None = field(
        default=None, metadata=_described("The git revision that `is_new` refers to.")
    )
    has_change: bool = field(
        default=False, metadata=_described("The registry or torch's Python differs from the base.")
    )

    def as_json(self) -> object:
        return _plain(self)

    def looked_for(self, known: BaselineEntry) -> bool:
        # A rule is also partly checked where it saw an observed run, and no script at all.
        is_left_out = known.gb_id in (None, *self.left_out_ids) or not self.left_out
        return known.rule in self.checked and not (
            is_left_out and known.rule in self.partly_checked
        )

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    def remarks(self) -> list[str]:
        """Return all that is no finding, for formats that have no fields for it."""
        return [
            *self.notices,
            *(f"Skipped {each.rule}, as {each.reason}." for each in self.skipped),
            *(f"No longer found: {each.rule} {each.gb_id or ''}" for each in self.stale_baseline),
        ]


def _plain(value: Any) -> object:
    if isinstance(value, _Output):
        return {name: _plain(each) for name, each in vars(value).items() if name != "violation"}
    return list(map(_plain, value)) if isinstance(value, list) else value
