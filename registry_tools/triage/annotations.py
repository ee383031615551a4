"""The report as marks on the user's own lines, for GitHub and SARIF."""

import hashlib
from collections import Counter
from collections.abc import Iterator

from registry_tools.support.files import short_path
from registry_tools.support.located import Located, LocatedReport, Location, RuleText, Severity
from registry_tools.support.terminal import plural
from registry_tools.triage.budget import counted, key_of
from registry_tools.triage.gate import STRICT_FAILS
from registry_tools.triage.report import Break, Other, TriageReport
from registry_tools.triage.text.rendering import budget_line, frames_line
from registry_tools.triage.text.words import OTHER_TITLES
from registry_tools.usercode.places import display_path, portable_path, split_place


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
    if isinstance(item, Break) and item.advice and item.advice.condition:
        lines += [
            f"If {x.condition}: {x.fix or x.cause}" for x in (item.advice, *item.other_advice)
        ]
    elif isinstance(item, Break) and item.advice and item.advice.fix:
        lines.append(f"Cause: {item.advice.cause} Fix: {item.advice.fix}")
        if exactness := item.advice.exactness:
            lines.append(f"{exactness.label} {exactness.words}")
        lines += filter(None, [item.advice.when_safe])
    elif isinstance(item, Break) and item.remedy:
        lines.append(f"No example is known to fit. In general: {item.remedy}")
    return "\n".join(lines)


def _places(item: Break | Other) -> tuple[Location | None, list[Location]]:
    """Return the line to mark, which for a library is the user's call, and the related ones."""
    if item.path is None:
        return None, []
    if item.origin == "user":
        return Location(short_path(item.path), item.line), []
    related = [Location(display_path(item.path), item.line, "Happens at")]
    if item.called_from is None:
        return None, related
    path, line = split_place(item.called_from)
    return Location(short_path(path), line), related


def _rule(item: Break | Other) -> RuleText:
    if isinstance(item, Other):
        return RuleText(item.kind, "warning", OTHER_TITLES[item.kind], OTHER_TITLES[item.kind])
    manual = f"`regtool explain {item.gb_id}` shows an example and its fix."
    return RuleText(item.gb_id, "warning", item.gb_type or "A graph break", manual)


def _recompiles(report: TriageReport) -> Iterator[Located]:
    """Yield a mark for each function that recompiled, or for a library's, for the user's call."""
    over = {(each.file, each.function) for each in report.too_many_compiles}
    has_failed = bool(report.gate and report.gate.status == 1)
    for function in report.functions:
        key = function.path and portable_path(function.path), function.name
        if not (function.causes or key in over):
            continue
        path, line = function.path, function.line
        if function.origin != "user":
            caller = next((x.called_from for x in function.causes if x.called_from), ":0")
            path, line = split_place(caller)
        opening = f"{function.name or 'A function'}: {plural(function.compiles, 'compile')}."
        yield Located(
            "recompile",
            "error" if has_failed and key in over else "note",
            "\n".join([opening, *(each.message for each in function.causes)]),
            short_path(path) if path else None,
            line or None,
            fingerprint=_fingerprint(key),
        )


def _fingerprint(key: object) -> str:
    return hashlib.sha256(ascii(key).encode()).hexdigest()[:16]


def _failing(report: TriageReport) -> set[object]:
    """Return the keys of the items that fail the gate."""
    if not report.gate or report.gate.status != 1:
        return set()
    if report.budget:
        return set(map(key_of, report.budget.new))
    return set(map(key_of, counted(report))) if STRICT_FAILS in report.gate.reason else set()


def located_report(report: TriageReport) -> LocatedReport:
    """Return the marks: errors for what fails the gate, notes for recompiles, else warnings."""
    failing = _failing(report)
    findings, rules = [], {}
    repeats: Counter[object] = Counter()
    items: list[Break | Other] = [*report.breaks, *report.other_than_recompiles]
    for item in sorted(items, key=lambda each: (key_of(each) not in failing, each.line or 0)):
        key, rule, (place, related) = key_of(item), _rule(item), _places(item)
        severity: Severity = "error" if key in failing else "warning"
        repeats[key] += 1
        rules[rule.name] = rule
        findings.append(
            Located(
                rule.name,
                severity,
                _message(item),
                place.path if place else None,
                place.line if place else None,
                related=related,
                fingerprint=_fingerprint((key, repeats[key])),
            )
        )
    for each in _recompiles(report):
        rules[each.rule] = RuleText(each.rule, "note", *[OTHER_TITLES["recompile"]] * 2)
        findings.insert(0 if each.severity == "error" else len(findings), each)
    remarks = [frames_line(report), *report.remarks]
    remarks += [budget_line("Gone", each) for each in report.budget.gone] if report.budget else []
    remarks += [report.gate.reason] if report.gate else []
    is_complete = report.saw_compile and not (report.gate and report.gate.status == 2)
    return LocatedReport(findings, list(rules.values()), remarks, is_complete)
