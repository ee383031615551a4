"""What rules report."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import ClassVar, NamedTuple

from registry_tools.support.cache import digest
from registry_tools.support.located import Located, Location, Severity


class _Output:
    """pydantic makes the schema, but is not imported to make a report: that takes too long."""

    __pydantic_config__: ClassVar = {"json_schema_serialization_defaults_required": True}


def _described(description: str) -> dict[str, str]:
    return {"description": description}


class Mend(NamedTuple):
    """What `--fix` is to do to the call at a line. `lint.mending` knows how, by the rule."""

    rule: str
    path: str
    line: int
    old: str = ""
    new: str = ""
    is_unsafe: bool = False
    """It changes what torch says or raises, and not only how that is spelt."""


class Violation(NamedTuple):
    """What a rule's function yields."""

    gb_id: str | None
    message: str
    at: Location
    related: tuple[Location, ...] = ()
    subject: str = ""
    """What tells it from the rule's other findings on that id. It has nothing that regtool has
    worked out or worded, so that it stays the same in every release."""
    is_inferred: bool = False
    """Earlier releases of regtool may have put it otherwise, as where it quotes variables."""
    repair: str | None = None
    """For `--fix`: the registry field to rewrite, or the type to register."""
    severity: Severity | None = None
    mends: Sequence[Mend] = ()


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
    mends: Sequence[Mend] = field(metadata={"exclude": True})
    repair: str | None = field(metadata={"exclude": True})
    is_inferred: bool = field(metadata={"exclude": True})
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

    def as_json(self) -> dict[str, object]:
        hidden = {each.name for each in fields(Finding) if each.metadata.get("exclude")}
        return asdict(self, dict_factory=lambda items: {k: x for k, x in items if k not in hidden})

    def looked_for(self, known: BaselineEntry) -> bool:
        # A rule is also partly checked where it saw an observed run, and no script at all.
        is_left_out = known.gb_id in (None, *self.left_out_ids) or not self.left_out
        return known.rule in self.checked and not (
            is_left_out and known.rule in self.partly_checked
        )

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    def remarks(self) -> list[str]:
        """All that is no finding, for formats that have no fields for it."""
        return [
            *self.notices,
            *(f"Skipped {each.rule}, as {each.reason}." for each in self.skipped),
            *(f"No longer found: {each.rule} {each.gb_id or ''}" for each in self.stale_baseline),
        ]
