"""For people: grouped by rule, with what to do next, and a summary at the end."""

from click import style

from registry_tools.formats.located import Severity
from registry_tools.lint.findings import Finding, LintReport, Related
from registry_tools.lint.rule import RULES
from registry_tools.terminal import plural, printable

_COLOURS: dict[Severity, str] = {"error": "red", "warning": "yellow", "note": "blue"}


def _place(place: Finding | Related) -> str:
    path = printable(place.path).replace("\n", "\\n")
    return f"{path}:{place.line}" if place.line else path


def _finding(finding: Finding) -> list[str]:
    headline, *details = printable(finding.message).split("\n")
    gb_id = (
        style(printable(finding.gb_id).replace("\n", "\\n"), bold=True) + " "
        if finding.gb_id
        else ""
    )
    places = [_place(finding), *(f"{_place(each)} ({each.label})" for each in finding.related)]
    return [
        f"  {gb_id}{headline}",
        *(f"      {line}" for line in details),
        *(style(f"      --> {place}", dim=True) for place in places),
    ]


def render(report: LintReport, *, show_notes: bool) -> str:
    groups: dict[tuple[Severity, str], list[Finding]] = {}
    for finding in sorted(report.findings, key=lambda each: list(_COLOURS).index(each.severity)):
        groups.setdefault((finding.severity, finding.rule), []).append(finding)
    lines = []
    for (severity, name), findings in groups.items():
        if severity != "note" or show_notes:
            title = style(f"{severity}[{name}]", fg=_COLOURS[severity], bold=True)
            lines.append(f"{title} {RULES[name].summary}")
            lines += [line for finding in findings for line in _finding(finding)]
            lines += [f"  Next: {RULES[name].remedy}", ""]
    if report.stale_baseline:
        lines.append("In the baseline, but no longer found (--write-baseline drops them):")
        lines += [printable(f"  {each.rule} {each.gb_id or ''}") for each in report.stale_baseline]
        lines.append("")
    lines += map(printable, report.notices)
    reasons: dict[str, list[str]] = {}
    for skipped in report.skipped:
        reasons.setdefault(skipped.reason, []).append(skipped.rule)
    lines += [f"Skipped, as {reason}: {', '.join(names)}." for reason, names in reasons.items()]
    lines += [
        f"{len(findings):>5}  {style(f'{severity:<8}', fg=_COLOURS[severity])} {name}"
        for (severity, name), findings in groups.items()
    ]
    return "\n".join([*lines, _summary(report, show_notes)]) + "\n"


def _summary(report: LintReport, show_notes: bool) -> str:
    counts = ", ".join(plural(report.count(severity), severity) for severity in _COLOURS)
    parts = [style(counts + ".", bold=True)]
    if report.baselined:
        parts.append(f"{report.baselined} more in the baseline.")
    if fixable := sum(finding.fixable for finding in report.findings):
        parts.append(f"--fix mends {fixable}.")
    if unsafe := sum(finding.fixable_unsafely for finding in report.findings):
        parts.append(f"--unsafe-fixes mends {unsafe}{' more' * bool(fixable)}.")
    if report.count("note") and not show_notes:
        parts.append("--show-notes lists the notes.")
    return " ".join(parts)
