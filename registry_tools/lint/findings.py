"""What rules report."""

from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from registry_tools.formats.located import Located, Location, Severity


class _Output(BaseModel):
    model_config = ConfigDict(defer_build=True, json_schema_serialization_defaults_required=True)


class Violation(NamedTuple):
    """What a rule's function yields."""

    gb_id: str | None
    message: str
    at: Location
    related: tuple[Location, ...] = ()
    subject: str | None = None
    """What a baseline knows it by, where the message could change while the fault stays."""
    repair: str | None = None
    """For `--fix`: the registry field to rewrite, or the type to register."""
    severity: Severity | None = None


class Related(_Output):
    path: str
    line: int | None
    label: str


class Finding(_Output):
    rule: str
    severity: Severity
    gb_id: str | None
    message: str
    path: str
    line: int | None
    related: list[Related]
    fingerprint: str = Field(description="Stays the same when lines move.")
    fixable: bool
    repair: str | None = Field(exclude=True)

    def located(self) -> Located:
        related = [Location(each.path, each.line, each.label) for each in self.related]
        place = self.path, self.line
        return Located(
            self.rule, self.severity, self.message, *place, self.gb_id, related, self.fingerprint
        )


class Skipped(_Output):
    rule: str
    reason: str
    by_choice: bool = Field(description="Options left it out, and nothing was missing or broken.")


class BaselineEntry(_Output):
    """A finding as a baseline holds it: no line, no path and no text."""

    rule: str
    gb_id: str | None
    fingerprint: str


class LintReport(_Output):
    """The output of `regtool lint --format json` and `regtool validate --format json`."""

    version: int = 1
    findings: list[Finding] = []
    skipped: list[Skipped] = []
    checked: list[str] = Field(default=[], description="The rules that ran.")
    left_out: int = Field(default=0, description="The scripts that --changed did not run.")
    left_out_ids: list[str] = Field(default=[], description="The ids of those scripts.")
    partly_checked: list[str] = Field(default=[], description="The rules that judge scripts.")
    notices: list[str] = []
    baselined: int = 0
    stale_baseline: list[BaselineEntry] = []

    def looked_for(self, known: BaselineEntry) -> bool:
        is_left_out = known.gb_id is None or known.gb_id in self.left_out_ids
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
