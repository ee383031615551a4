"""The triage report, for people."""

import textwrap
from collections.abc import Container, Iterator
from itertools import groupby

from click import style

from registry_tools.catalogue.advice import Advice
from registry_tools.corpus.scripts import fix_command
from registry_tools.terminal import one_line, plural, printable
from registry_tools.triage.payoff_text import covered_line, payoff_lines
from registry_tools.triage.recompiles import FunctionReport
from registry_tools.triage.report import (
    FAILURES,
    Break,
    BudgetItem,
    Other,
    OtherKind,
    TooManyCompiles,
    TriageReport,
)
from registry_tools.usercode.places import display_path

_MAX_LISTED = 5
_MAX_CAUSES = 6
_WIDTH = 92
_WHOSE = {"user": "your code", "library": "a library", "torch": "torch"}
OTHER_TITLES: dict[OtherKind, str] = {
    "user-error": "Errors raised in compiled code (your own, if they also occur uncompiled)",
    "internal-error": "Internal Dynamo errors (no graph break; worth reporting to PyTorch)",
    "backend-failure": "Backend failures (tracing worked; try backend='eager' to confirm)",
    "compile-failure": "Compiles that failed for another reason",
    "unidentified-break": "Graph breaks that could not be identified",
    "skipped-frame": "Functions that Dynamo skipped (they ran in eager, and were not checked)",
    "cudagraphs-skipped": "CUDA graphs were skipped (no graph break, but it can cost more)",
    "recompile": "Recompiles (no graph break: a guard failed)",
    "uncompiled-method": "Compiled, but not used",
    "unread-file": "Files that were not read",
    "unwatched": "What could not be watched (breaks may be missing)",
    "still-running": "Processes that outlived the command (their later breaks are missing)",
    "left-out": "Not shown",
}
_ABOUT_NO_LINE = ("unread-file", "unwatched", "still-running", "left-out")


def _clean(text: str, limit: int = 200) -> str:
    return printable(one_line(text, limit))


def _where(item: Break | Other) -> str:
    times = f" x{item.count}" if item.count > 1 else ""
    if item.path is None:
        return f"(the text names no line){times}"
    function = f" in {item.function}" if item.function else ""
    return _clean(
        f"{display_path(item.path)}:{item.line}{function} ({_WHOSE[item.origin or 'user']}){times}",
        400,
    )


def _details(item: Break | Other, *, everything: bool) -> Iterator[str]:
    if item.code:
        yield style(f"      | {_clean(item.code, 120)}", dim=True)
    if item.called_from:
        yield f"      reached from your line {_clean(display_path(item.called_from))}"
    if item.called_from_code:
        yield style(f"      | {_clean(item.called_from_code, 120)}", dim=True)
    if item.subject:
        yield f"      torch names: {_clean(item.subject, 300)}"
    listed = item.tests if everything else item.tests[:_MAX_LISTED]
    yield from (f"      In test {_clean(test, 400)}" for test in listed)
    if len(item.tests) > len(listed):
        yield f"      and in {plural(len(item.tests) - len(listed), 'more test')}"


def _rank(item: Break) -> str:
    if item.fell_back_to_eager:
        return "Whole functions that fell back to eager"
    return "Raised as errors" if item.raised else "Graph breaks"


def _entry(items: list[Break], limits: Container[str], *, everything: bool) -> Iterator[str]:
    """The places of one id that have one cause."""
    first = items[0]
    listed = items if everything else items[:_MAX_LISTED]
    for item in listed:
        yield f"    {_where(item)}"
        yield from _details(item, everything=everything)
    if len(items) > len(listed):
        yield f"    and {plural(len(items) - len(listed), 'more place')} (--all lists them)"
    if first.user_error:
        yield "      Probably your own error, and no limit of Dynamo: run it uncompiled to check."
    if first.gb_id in limits:
        yield "      Its cause is listed under Recompiles."
    elif first.advice and first.advice.condition:
        yield "      The fix depends on code that the log does not show."
        for each in (first.advice, *first.other_advice):
            yield from _wrapped(f"If {each.condition}:", each.fix or each.cause, "green")
            if each.exactness and each.exactness.state != "exact":
                yield from _wrapped(each.exactness.label, each.exactness.words)
    else:
        yield from _advice(first.advice) if first.advice else _no_advice(first)


def _wrapped(label: str, text: str, colour: str | None = None) -> Iterator[str]:
    whole = f"{label} {_clean(text, 900)}".strip()
    lines = textwrap.wrap(
        whole, _WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    lines[0] = style(label, fg=colour, bold=True) * bool(label) + lines[0].removeprefix(label)
    return (f"      {printable(line) if number else line}" for number, line in enumerate(lines))


def _advice(advice: Advice, label: str = "Cause:") -> Iterator[str]:
    yield from _wrapped(label, advice.cause)
    if advice.fix:
        yield from _wrapped(f"Fix, verified on torch {advice.verified_on}:", advice.fix, "green")
    for line in advice.changes:
        yield style(f"        {printable(line)}", fg="red" if line.startswith("-") else "green")
    if advice.exactness:
        yield from _wrapped(advice.exactness.label, advice.exactness.words)
    if advice.when_safe:
        yield from _wrapped("Note:", advice.when_safe)
    if advice.compiles_from:
        yield from _wrapped(
            "Upgrade:", f"from torch {advice.compiles_from} that example has no break."
        )
    if advice.mended_by:
        yield f"      `{fix_command(advice.mended_by)}` can try to mend this on your program."


def _no_advice(item: Break) -> Iterator[str]:
    yield "      No example is known to fit this line."
    if item.remedy:
        yield from _wrapped("In general:", item.remedy)
    if item.causes:
        yield f"      Known causes (`regtool explain {item.gb_id}`):"
    yield from (f"        {_clean(cause)}" for cause in item.causes[:_MAX_CAUSES])
    if len(item.causes) > _MAX_CAUSES:
        yield f"        and {len(item.causes) - _MAX_CAUSES} more"


def _breaks(report: TriageReport, *, everything: bool) -> Iterator[str]:
    limits = {each.gb_id for each in report.breaks if each.is_recompile_limit}
    for title, members in groupby(report.breaks, key=_rank):
        yield style(title, bold=True, fg="yellow")
        entries: dict[str, dict[str | None, list[Break]]] = {}
        for item in members:
            cause = f"{item.advice.reproducer} {item.advice.condition}" if item.advice else None
            entries.setdefault(item.gb_id, {}).setdefault(cause, []).append(item)
        for gb_id, causes in entries.items():
            name = next(iter(causes.values()))[0].gb_type
            yield f"  {style(gb_id, bold=True)} {_clean(name or '')}"
            for items in causes.values():
                yield from _entry(items, limits, everything=everything)
        yield ""


def _other(item: Other, *, everything: bool) -> Iterator[str]:
    if item.kind in _ABOUT_NO_LINE:
        name = f"{item.path}: " if item.path and item.path not in item.message else ""
        yield f"  {_clean(name + item.message, 700)}"
        return
    yield f"  {_where(item)}"
    yield from _details(item, everything=everything)
    yield f"      {_clean(item.message, 400)}"
    if item.fell_back_to_eager and item.kind != "skipped-frame":
        yield "      The function fell back to eager."


def _others(other: list[Other], *, everything: bool) -> Iterator[str]:
    for kind, title in OTHER_TITLES.items():
        items = sorted((each for each in other if each.kind == kind), key=lambda each: -each.count)
        items = [] if kind == "recompile" else items  # those are listed by function
        listed = items if everything else items[:_MAX_LISTED]
        if items:
            yield style(title, bold=True, fg="yellow")
            for item in listed:
                yield from _other(item, everything=everything)
            if len(items) > len(listed):
                yield f"  and {len(items) - len(listed)} more (--all lists them)"
            yield ""


def _named(function: FunctionReport) -> str:
    line = f":{function.line}" if function.line else ""
    place = f" at {display_path(function.path)}{line}" if function.path else ""
    return _clean(f"{function.name or 'A function'}{place}", 400)


def _cost(count: int, noun: str, seconds: float | None) -> str:
    return plural(count, noun) + ("" if seconds is None else f", {seconds:.2f} s")


def _recompiles(functions: list[FunctionReport], *, everything: bool) -> Iterator[str]:
    recompiled, advised = [each for each in functions if each.causes], set()
    if not recompiled:
        return
    yield style("Recompiles (something that Dynamo had assumed changed)", bold=True, fg="yellow")
    for function in recompiled if everything else recompiled[:_MAX_LISTED]:
        yield f"  {_named(function)}: {_cost(function.compiles, 'compile', function.seconds)}"
        for cause in function.causes if everything else function.causes[:_MAX_LISTED]:
            count = _cost(cause.recompiles, "recompile", cause.seconds)
            yield f"    {style(cause.kind, bold=True)}" + f" ({count})" * bool(cause.recompiles)
            yield from _wrapped("", cause.message)
            if cause.fixed_by:
                yield style(f"      | {_clean(cause.fixed_by, 120)}", dim=True)
            if cause.recompiles and cause.guard not in cause.message:
                yield style(f"      torch's guard: {_clean(cause.guard, 120)}", dim=True)
            if cause.advice and cause.advice.reproducer not in advised:
                advised.add(cause.advice.reproducer)
                yield from _advice(cause.advice, "Example:")
        if not everything and len(function.causes) > _MAX_LISTED:
            yield f"    and {plural(len(function.causes) - _MAX_LISTED, 'more cause')}"
    if not everything and len(recompiled) > _MAX_LISTED:
        yield f"  and {len(recompiled) - _MAX_LISTED} more (--all lists them)"
    yield ""


def _costs(functions: list[FunctionReport], *, everything: bool) -> Iterator[str]:
    timed = [each for each in functions if each.seconds is not None]
    if timed:
        total = sum(each.seconds or 0 for each in timed)
        yield style(f"Compile time: {total:.2f} s", bold=True, fg="yellow")
        for each in timed if everything else timed[:_MAX_LISTED]:
            yield f"  {each.seconds:.2f} s for {_named(each)}, {plural(each.compiles, 'compile')}"
        if not everything and len(timed) > _MAX_LISTED:
            yield f"  and {len(timed) - _MAX_LISTED} more (--all lists them)"
        yield ""


def excess_line(item: TooManyCompiles) -> str:
    place = ", ".join(filter(None, [item.file, item.function])) or "an unnamed function"
    return _clean(f"Too many compiles: {item.compiles} in {place}; {item.allowed} allowed", 400)


def budget_line(word: str, item: BudgetItem) -> str:
    place = ", ".join(filter(None, [item.file, item.function])) or "an unnamed place"
    return _clean(f"{word}: {item.gb_id or item.kind or 'a break with no id'} in {place}", 400)


def frames_line(report: TriageReport) -> str:
    if report.frames_compiled is None:
        return "The text does not tell how many frames compiled."
    return f"{plural(report.frames_compiled, 'frame')} compiled."


def _outcome(report: TriageReport) -> Iterator[str]:
    """Only a program that was seen to compile, and seen whole, is called clean."""
    kinds = {item.kind for item in report.other}
    if report.breaks:
        ids = {item.gb_id for item in report.breaks}
        total = f"{plural(len(report.breaks), 'break site')}, {plural(len(ids), 'id')}."
        yield (
            style(total, bold=True)
            + f" `regtool explain {report.breaks[0].gb_id}` shows an example and its fix in full."
        )
    elif kinds & set(FAILURES):
        yield "A compile failed."
    elif "skipped-frame" in kinds:
        yield "Some functions were not compiled."
    elif report.saw_compile and kinds <= {"recompile", "cudagraphs-skipped", "uncompiled-method"}:
        yield "No graph break."
    elif not kinds and report.frames_compiled is None:
        yield "No graph break found."
    if any(item.origin in ("library", "torch") for item in report.breaks):
        yield "For a line that is not yours: upgrade that package, look for an option that avoids"
        yield "the line, or compile only the parts around it."


def render(report: TriageReport, *, everything: bool = False) -> str:
    lines = [
        *_breaks(report, everything=everything),
        *_recompiles(report.functions, everything=everything),
        *_others(report.other, everything=everything),
        *_costs(report.functions, everything=everything),
        *_outcome(report),
        frames_line(report),
        *([covered_line(report.covered)] if report.covered else []),
        *(_clean(remark, 1000) for remark in report.remarks),
    ]
    if budget := report.budget:
        lines += [style(budget_line("New", item), fg="red") for item in budget.new]
        lines += [budget_line("Gone", item) for item in budget.gone]
    lines += [style(excess_line(each), fg="red") for each in report.too_many_compiles]
    lines += payoff_lines(report.payoff) if report.payoff else ()
    if report.gate:
        lines.append(_clean(report.gate.reason, 1000))
    return "\n".join(lines) + "\n"
