"""The report for people: grouped by rule, with what to do next, and a summary at the end."""

import re

from click import style

from registry_tools.lint.findings import Finding, LintReport, Related
from registry_tools.lint.rule import RULES
from registry_tools.support.located import Severity
from registry_tools.support.terminal import plural, printable

_COLOURS: dict[Severity, str] = {"error": "red", "warning": "yellow", "note": "blue"}


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def _place(place: Finding | Related) -> str:
    path = _one_line(place.path)
    return f"{path}:{place.line}" if place.line else path


def _finding(finding: Finding) -> list[str]:
    headline, *details = printable(finding.message).split("\n")
    if finding.gb_id:
        headline = f"{style(_one_line(finding.gb_id), bold=True)} {headline}"
    places = [_place(finding), *(f"{_place(each)} ({each.label})" for each in finding.related)]
    return [
        f"  {headline}",
        *(f"      {line}" for line in details),
        *(style(f"      --> {place}", dim=True) for place in places),
    ]


def _grouped(findings: list[Finding]) -> dict[tuple[Severity, str], list[Finding]]:
    groups: dict[tuple[Severity, str], list[Finding]] = {}
    for finding in sorted(findings, key=lambda each: list(_COLOURS).index(each.severity)):
        groups.setdefault((finding.severity, finding.rule), []).append(finding)
    return groups


def _listed(found: list[Finding], heading: str | None, *, show_notes: bool) -> list[str]:
    lines = []
    for (severity, name), findings in _grouped(found).items():
        if severity != "note" or show_notes:
            title = style(f"{severity}[{name}]", fg=_COLOURS[severity], bold=True)
            lines.append(f"{title} {RULES[name].summary}")
            lines += [line for finding in findings for line in _finding(finding)]
            lines += [f"  Next: {RULES[name].remedy}", ""]
    return [style(heading, underline=True), "", *lines] if heading and lines else lines


def _counts(findings: list[Finding]) -> str:
    return ", ".join(plural(sum(x.severity == each for x in findings), each) for each in _COLOURS)


def render(report: LintReport, *, show_notes: bool, show_old: bool = False) -> str:
    """Return the report. A change's own findings come first, and its base's are folded."""
    shown, change = report.findings, []
    if report.has_change:
        new, unknown, old = ([x for x in shown if x.is_new is each] for each in (True, None, False))
        lines = _listed(new, "New in this change", show_notes=True)
        lines += _listed(unknown, "Not compared with the base", show_notes=show_notes)
        if show_old:
            lines += _listed(old, "Already in the base", show_notes=show_notes)
        else:
            shown = new + unknown
        base = re.sub(r"^([0-9a-f]{10})[0-9a-f]{30,}$", r"\1", printable(str(report.base)))
        change = [f"New since {base}: {_counts(new)}."]
        if old:
            change.append(f"Already there, and counted below: {_counts(old)}.")
            if not show_old:
                change[-1] += " --show-old lists them."
        if any(each.severity == "error" for each in old):
            change.append("Old errors count too, until they are mended or in a --baseline.")
    else:
        lines = _listed(shown, None, show_notes=show_notes)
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
        for (severity, name), findings in _grouped(shown).items()
    ]
    return "\n".join([*lines, *change, _summary(report, show_notes)]) + "\n"


def _summary(report: LintReport, show_notes: bool) -> str:
    parts = [style(_counts(report.findings) + ".", bold=True)]
    if report.baselined:
        parts.append(f"{report.baselined} more in the baseline.")
    if fixable := sum(finding.fixable for finding in report.findings):
        parts.append(f"--fix mends {fixable}.")
    if unsafe := sum(finding.fixable_unsafely for finding in report.findings):
        parts.append(f"--unsafe-fixes mends {unsafe}{' more' if fixable else ''}.")
    if report.count("note") and not show_notes:
        parts.append("--show-notes lists the notes.")
    return " ".join(parts)
