"""The report as findings on the user's own lines, for GitHub and SARIF."""

import hashlib
from collections import Counter

from registry_tools.files import short_path
from registry_tools.formats.located import Located, LocatedReport, Location, RuleText, Severity
from registry_tools.triage.budget import counted, key_of
from registry_tools.triage.report import Break, Other, TriageReport
from registry_tools.triage.text import OTHER_TITLES, budget_line, frames_line
from registry_tools.usercode.places import display_path


def _message(item: Break | Other) -> str:
    lines = [
        f"{item.gb_id}: {item.gb_type or 'graph break'}"
        if isinstance(item, Break)
        else f"{OTHER_TITLES[item.kind]}: {item.message}"
    ]
    if item.subject:
        lines.append(f"torch names: {item.subject}")
    if item.fell_back_to_eager:
        lines.append("The function fell back to eager.")
    if isinstance(item, Break) and item.advice and item.advice.fix:
        lines.append(f"Cause: {item.advice.cause} Fix: {item.advice.fix}")
        if exactness := item.advice.exactness:
            lines.append(f"{exactness.label} {exactness.words}")
        lines += filter(None, [item.advice.when_safe])
    elif isinstance(item, Break) and item.remedy:
        lines.append(f"No example is known to fit. In general: {item.remedy}")
    return "\n".join(lines)


def _places(item: Break | Other) -> tuple[Location | None, list[Location]]:
    """A break in a library is marked where the user's code reaches it."""
    if item.path is None:
        return None, []
    if item.origin == "user":
        return Location(short_path(item.path), item.line), []
    related = [Location(display_path(item.path), item.line, "Happens at")]
    if item.called_from is None:
        return None, related
    path, _, line = item.called_from.rpartition(":")
    return Location(short_path(path), int(line)), related


def _rule(item: Break | Other) -> RuleText:
    if isinstance(item, Other):
        return RuleText(item.kind, "warning", OTHER_TITLES[item.kind], OTHER_TITLES[item.kind])
    manual = f"`regtool explain {item.gb_id}` shows an example and its fix."
    return RuleText(item.gb_id, "warning", item.gb_type or "A graph break", manual)


def located_report(report: TriageReport) -> LocatedReport:
    """What fails the gate is an error, a recompile is a note, and the rest are warnings."""
    countable = {key_of(each) for each in counted(report)}
    failing = set()
    if report.gate and report.gate.status == 1:
        failing = {key_of(each) for each in report.budget.new} if report.budget else countable
    findings, rules = [], {}
    repeats: Counter[object] = Counter()
    items: list[Break | Other] = [*report.breaks, *report.other]
    for item in sorted(items, key=lambda each: (key_of(each) not in failing, each.line or 0)):
        key, rule, (place, related) = key_of(item), _rule(item), _places(item)
        severity: Severity = "error" if key in failing else "warning"
        repeats[key] += 1
        rules[rule.name] = rule
        findings.append(
            Located(
                rule.name,
                "note" if rule.name == "recompile" else severity,
                _message(item),
                place.path if place else None,
                place.line if place else None,
                related=related,
                fingerprint=hashlib.sha256(ascii((key, repeats[key])).encode()).hexdigest()[:16],
            )
        )
    remarks = [frames_line(report), *report.remarks]
    remarks += [budget_line("Gone", each) for each in report.budget.gone] if report.budget else []
    remarks += [report.gate.reason] if report.gate else []
    is_complete = report.saw_compile and not (report.gate and report.gate.status == 2)
    return LocatedReport(findings, list(rules.values()), remarks, is_complete)
