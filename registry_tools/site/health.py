"""The figures of the health page."""

from typing import NamedTuple, get_args

from registry_tools.catalogue.pages import Catalogue, Page
from registry_tools.lint.engine import find_rule
from registry_tools.lint.findings import Finding, LintReport, Skipped
from registry_tools.lint.rule import Rule
from registry_tools.support.located import Severity


class Share(NamedTuple):
    key: str
    title: str
    ids: list[str]


class RuleRow(NamedTuple):
    rule: Rule
    severity: Severity
    findings: list[Finding]
    """The rule's findings are sorted with those that most models meet first."""

    @property
    def ids(self) -> list[str]:
        return list(dict.fromkeys(finding.gb_id for finding in self.findings if finding.gb_id))

    @property
    def without_id(self) -> list[str]:
        return [_with_place(finding) for finding in self.findings if not finding.gb_id]


def _with_place(finding: Finding) -> str:
    """Return its first line after its place, less the folders of the machine that builds."""
    parts = finding.path.split("/")
    start = max((n for n, part in enumerate(parts) if part == "torch"), default=-2)
    return f"{'/'.join(parts[start:])}:{finding.line}: {finding.message.splitlines()[0]}"


class Health(NamedTuple):
    release: str | None
    """The release on which the scripts ran."""
    live: int
    retired: int
    reproduced: int
    fixed: int
    shares: list[Share]
    rows: list[RuleRow]
    urgent: dict[str, list[str]]
    """The rules that each id fails, for those that real models meet."""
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
    seen = catalogue.prevalence.count
    live = sorted((page for page in pages if page.is_live), key=lambda page: -seen(page.gb_id))
    for page in live:
        if causes := page.current_causes:
            releases = {cause.fixed_on.release for cause in causes if cause.fixed_on}
            key = "fixed" if causes[0].release in releases else "reproduced"
        elif exemption := exemptions.get(page.gb_id):
            key = "not-found" if exemption.kind == "not-found" else "exempt"
        else:
            key = "uncovered"
        ids[key].append(page.gb_id)
    findings = sorted(report.findings, key=lambda each: (-seen(each.gb_id), each.gb_id or ""))
    urgent: dict[str, dict[str, None]] = {}
    for finding in findings:
        if finding.gb_id and seen(finding.gb_id) and finding.severity != "note":
            urgent.setdefault(finding.gb_id, {})[finding.rule] = None
    groups: dict[tuple[str, Severity], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.rule, finding.severity), []).append(finding)
    rows = [RuleRow(find_rule(name), severity, found) for (name, severity), found in groups.items()]
    return Health(
        release=catalogue.release,
        live=len(live),
        retired=len(pages) - len(live),
        reproduced=len(ids["fixed"]) + len(ids["reproduced"]),
        fixed=len(ids["fixed"]),
        shares=[Share(key, title, ids[key]) for key, title in _SHARES.items() if ids[key]],
        rows=sorted(
            rows,
            key=lambda row: (
                get_args(Severity).index(row.severity),
                -sum(map(seen, row.ids)),
                -len(row.findings),
            ),
        ),
        urgent={gb_id: list(rules) for gb_id, rules in urgent.items()},
        clean=[name for name in report.checked if all(row.rule.name != name for row in rows)],
        skipped=report.skipped,
    )
