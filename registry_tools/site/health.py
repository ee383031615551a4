"""The figures of the health page."""

from typing import NamedTuple, get_args

from registry_tools.catalogue.pages import Catalogue, Page
from registry_tools.formats.located import Severity
from registry_tools.lint.engine import all_rules
from registry_tools.lint.findings import Finding, LintReport, Skipped
from registry_tools.lint.rule import Rule


class Share(NamedTuple):
    key: str
    title: str
    ids: list[str]


class RuleRow(NamedTuple):
    rule: Rule
    findings: list[Finding]

    @property
    def ids(self) -> list[str]:
        return sorted({finding.gb_id for finding in self.findings if finding.gb_id})

    @property
    def without_id(self) -> list[str]:
        return [
            finding.message.partition("\n")[0] for finding in self.findings if not finding.gb_id
        ]


class Health(NamedTuple):
    release: str | None
    """The release on which the scripts ran."""
    live: int
    retired: int
    reproduced: int
    fixed: int
    shares: list[Share]
    rows: list[RuleRow]
    clean: list[str]
    skipped: list[Skipped]


_SHARES = {
    "fixed": "Reproduced, with a verified fix",
    "reproduced": "Reproduced, with no fix",
    "exempt": "Exempt, with a reason",
    "not-found": "Tried, but not found yet",
    "uncovered": "Not covered",
}


def measure_health(catalogue: Catalogue, report: LintReport, pages: list[Page]) -> Health:
    exemptions = catalogue.corpus.exemptions_for(catalogue.evidence.release)
    ids: dict[str, list[str]] = {key: [] for key in _SHARES}
    live = [page for page in pages if page.is_live]
    for page in live:
        if causes := page.current_causes:
            key = "fixed" if any(cause.fix for cause in causes) else "reproduced"
        elif exemption := exemptions.get(page.gb_id):
            key = "not-found" if exemption.kind == "not-found" else "exempt"
        else:
            key = "uncovered"
        ids[key].append(page.gb_id)
    rows = [
        RuleRow(rule, [finding for finding in report.findings if finding.rule == rule.name])
        for rule in all_rules()
        if rule.name in report.checked
    ]
    return Health(
        release=catalogue.release,
        live=len(live),
        retired=len(pages) - len(live),
        reproduced=len(ids["fixed"]) + len(ids["reproduced"]),
        fixed=len(ids["fixed"]),
        shares=[Share(key, title, ids[key]) for key, title in _SHARES.items() if ids[key]],
        rows=sorted(
            (row for row in rows if row.findings),
            key=lambda row: (get_args(Severity).index(row.rule.severity), -len(row.findings)),
        ),
        clean=[row.rule.name for row in rows if not row.findings],
        skipped=report.skipped,
    )
