"""The report as findings on the user's own lines, for GitHub and SARIF."""

import hashlib
from collections import Counter
from collections.abc import Iterator

from registry_tools.support.files import short_path
from registry_tools.support.located import Located, LocatedReport, Location, RuleText, Severity
from registry_tools.support.terminal import plural
from registry_tools.triage.budget import counted, key_of
from registry_tools.triage.report import Break, Other, TriageReport
from registry_tools.triage.text import OTHER_TITLES, budget_line, frames_line
from registry_tools.usercode.places import display_path, portable_path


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


def _recompiles(report: TriageReport) -> Iterator[Located]:
    """At the function, or where it is a library's, at the user's call."""
    over = {(each.file, each.function) for each in report.too_many_compiles}
    has_failed = bool(report.gate and report.gate.status == 1)
    for function in report.functions:
        key = function.path and portable_path(function.path), function.name
        if not (function.causes or key in over):
            continue
        path, line = function.path, function.line
        if function.origin != "user":
            caller = next((x.called_from for x in function.causes if x.called_from), ":0")
            path, line = caller.rpartition(":")[0], int(caller.rpartition(":")[2])
        opening = f"{function.name or 'A function'}: {plural(function.compiles, 'compile')}."
        yield Located(
            "recompile",
            "error" if has_failed and key in over else "note",
            "\n".join([opening, *(each.message for each in function.causes)]),
            short_path(path) if path else None,
            line or None,
            fingerprint=hashlib.sha256(ascii(key).encode()).hexdigest()[:16],
        )


def located_report(report: TriageReport) -> LocatedReport:
    """What fails the gate is an error, a recompile is a note, and the rest are warnings."""
    countable = {key_of(each) for each in counted(report)}
    failing = set()
    if report.gate and report.gate.status == 1:
        is_strict = "--strict fails" in report.gate.reason
        failing = (
            {key_of(x) for x in report.budget.new}
            if report.budget
            else countable
            if is_strict
            else set()
        )
    findings, rules = [], {}
    repeats: Counter[object] = Counter()
    items: list[Break | Other] = [
        *report.breaks,
        *(x for x in report.other if x.kind != "recompile"),
    ]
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
                fingerprint=hashlib.sha256(ascii((key, repeats[key])).encode()).hexdigest()[:16],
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
