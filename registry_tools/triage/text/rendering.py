"""The whole text of a report: one of the two layouts, then the totals and the gate's verdict."""

from collections.abc import Iterator

from click import style

from registry_tools.support.terminal import plural
from registry_tools.triage.payoff.text import payoff_lines
from registry_tools.triage.report import (
    FAILURES,
    BudgetItem,
    Covered,
    TooManyCompiles,
    TriageReport,
)
from registry_tools.triage.text.listing import listing
from registry_tools.triage.text.screen import screen
from registry_tools.triage.text.words import clean


def render(report: TriageReport, *, everything: bool = False) -> str:
    lines = [
        *(listing(report) if everything else screen(report)),
        *_outcome(report),
        frames_line(report) if everything else _totals(report),
        *([_covered_line(report.covered)] if report.covered else []),
        *(clean(remark, 1000) for remark in report.remarks),
    ]
    if budget := report.budget:
        lines += [style(budget_line("New", item), fg="red") for item in budget.new]
        lines += [budget_line("Gone", item) for item in budget.gone]
    lines += [style(_excess_line(each), fg="red") for each in report.too_many_compiles]
    lines += payoff_lines(report.payoff) if report.payoff else ()
    if report.gate:
        lines.append(clean(report.gate.reason, 1000))
    return "\n".join(lines) + "\n"


def _totals(report: TriageReport) -> str:
    parts = [frames_line(report)]
    if any(each.seconds is not None for each in report.functions):
        parts.append(f"Compile time: {report.compile_seconds:.2f} s.")
    if report.causes:
        parts.append("--all has every detail and caveat.")
    return " ".join(parts)


def _excess_line(item: TooManyCompiles) -> str:
    place = ", ".join(filter(None, [item.file, item.function])) or "an unnamed function"
    return clean(f"Too many compiles: {item.compiles} in {place}; {item.allowed} allowed", 400)


def budget_line(word: str, item: BudgetItem) -> str:
    place = ", ".join(filter(None, [item.file, item.function])) or "an unnamed place"
    return clean(f"{word}: {item.gb_id or item.kind or 'a break with no id'} in {place}", 400)


def frames_line(report: TriageReport) -> str:
    if report.frames_compiled is None:
        return "The text does not tell how many frames compiled."
    return f"{plural(report.frames_compiled, 'frame')} compiled."


def _outcome(report: TriageReport) -> Iterator[str]:
    """Yield the summary. Only a program that was seen to compile, and seen whole, is clean."""
    kinds = {item.kind for item in report.other}
    if report.breaks:
        ids = {item.gb_id for item in report.breaks}
        first = next((x.id for x in report.causes if x.id in ids), report.breaks[0].gb_id)
        total = f"{plural(len(report.breaks), 'break site')}, {plural(len(ids), 'id')}."
        more = f"`regtool explain {first}` shows an example and its fix in full."
        yield f"{style(total, bold=True)} {more}"
    elif kinds & set(FAILURES):
        yield "A compile failed."
    elif "skipped-frame" in kinds:
        yield "Some functions were not compiled."
    elif report.saw_compile and kinds <= {"recompile", "cudagraphs-skipped", "uncompiled-method"}:
        yield "No graph break."
    elif not kinds and report.frames_compiled is None:
        yield "No graph break found."


def _covered_line(covered: Covered) -> str:
    extent = "until --steps stopped the program" if covered.cut_short else "in the whole run"
    calls = plural(covered.calls, "compiled call")
    return f"Covered: {calls}, {covered.with_backward} with a backward pass, {extent}."
