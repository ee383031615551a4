"""The triage report, for people."""

import textwrap
from collections.abc import Container, Iterator
from itertools import groupby

from click import style

from registry_tools.catalogue.advice import Advice
from registry_tools.corpus.scripts import fix_command
from registry_tools.support.terminal import one_line, plural, printable
from registry_tools.triage.naming import TORCHS_WRAPPER, is_torchs_wrapper
from registry_tools.triage.payoff.text import covered_line, payoff_lines
from registry_tools.triage.ranking import ABOUT_NO_LINE, RootCause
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
from registry_tools.triage.slow_compiles import slow_compile_lines
from registry_tools.usercode.places import display_path

_MAX_LISTED = 5
_MAX_CAUSES = 6
_WIDTH = 92
_SCREEN = 25
"""The lines that the items share. The totals come on top."""
_MAX_SHORT_DIFF = 3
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
_CRASHES = {
    "user-error": "An error in compiled code: your own, if it also occurs uncompiled.",
    "internal-error": "An internal error of Dynamo's, and worth reporting to PyTorch.",
    "backend-failure": "Tracing worked, and the backend failed. Try backend='eager' to confirm.",
}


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
    yield from _tests(item, everything=everything)


def _tests(item: Break | Other, *, everything: bool) -> Iterator[str]:
    listed = item.tests if everything else item.tests[:_MAX_LISTED]
    yield from (f"      In test {_clean(test, 400)}" for test in listed)
    if len(item.tests) > len(listed):
        yield f"      and in {plural(len(item.tests) - len(listed), 'more test')}"


def _rank(item: Break) -> str:
    if item.fell_back_to_eager:
        return "Whole functions that fell back to eager"
    return "Raised as errors" if item.raised else "Graph breaks"


def _entry(items: list[Break], limits: Container[str]) -> Iterator[str]:
    """The places of one id that have one cause."""
    for item in items:
        yield f"    {_where(item)}"
        yield from _details(item, everything=True)
    yield from _explanation(items[0], limits)


def _explanation(first: Break, limits: Container[str] = ()) -> Iterator[str]:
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


def _diff(advice: Advice) -> Iterator[str]:
    for line in advice.changes:
        yield style(f"        {printable(line)}", fg="red" if line.startswith("-") else "green")


def _advice(advice: Advice, label: str = "Cause:") -> Iterator[str]:
    yield from _wrapped(label, advice.cause)
    if advice.fix:
        yield from _wrapped(f"Fix, verified on torch {advice.verified_on}:", advice.fix, "green")
    yield from _diff(advice)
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


def _breaks(report: TriageReport) -> Iterator[str]:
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
                yield from _entry(items, limits)
        yield ""


def _other(item: Other, *, everything: bool) -> Iterator[str]:
    if item.kind in ABOUT_NO_LINE:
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
    if function.path and is_torchs_wrapper(function.path):
        return TORCHS_WRAPPER
    line = f":{function.line}" if function.line else ""
    place = f" at {display_path(function.path)}{line}" if function.path else ""
    return _clean(f"{function.name or 'A function'}{place}", 400)


def _cost(count: int, noun: str, seconds: float | None) -> str:
    return plural(count, noun) + ("" if seconds is None else f", {seconds:.2f} s")


def _recompiles(functions: list[FunctionReport]) -> Iterator[str]:
    recompiled, advised = [each for each in functions if each.causes], set()
    if not recompiled:
        return
    yield style("Recompiles (something that Dynamo had assumed changed)", bold=True, fg="yellow")
    for function in recompiled:
        yield f"  {_named(function)}: {_cost(function.compiles, 'compile', function.seconds)}"
        for cause in function.causes:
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
    yield ""


def _costs(functions: list[FunctionReport]) -> Iterator[str]:
    timed = [each for each in functions if each.seconds is not None]
    if timed:
        total = sum(each.seconds or 0 for each in timed)
        yield style(f"Compile time: {total:.2f} s", bold=True, fg="yellow")
        for each in timed:
            yield f"  {each.seconds:.2f} s for {_named(each)}, {plural(each.compiles, 'compile')}"
        yield ""


def _some(names: list[str]) -> str:
    shown = ", ".join(f"`{each}`" for each in names[:2])
    return f"{shown} and {len(names) - 2} more" if len(names) > 2 else shown


def _at(cause: RootCause) -> str:
    if cause.path is None:
        return cause.function or "a place that the text does not name"
    if is_torchs_wrapper(cause.path):
        return TORCHS_WRAPPER
    line = f":{cause.line}" if cause.line else ""
    place = f"{display_path(cause.path)}{line}"
    if cause.function == TORCHS_WRAPPER:
        return _clean(f"the compiled call at {place}", 400)
    return _clean(f"{place} in {cause.function}" if cause.function else place, 400)


def _short_advice(advice: Advice) -> Iterator[str]:
    """A fix keeps its warning, however short the report."""
    if advice.fix:
        yield from _wrapped(f"Fix, verified on torch {advice.verified_on}:", advice.fix, "green")
        yield from _diff(advice) if len(advice.changes) <= _MAX_SHORT_DIFF else ()
        if advice.exactness and advice.exactness.state != "exact":
            yield from _wrapped(advice.exactness.label, advice.exactness.words)
    if advice.mended_by:
        yield f"      `{fix_command(advice.mended_by)}` can try to mend this on your program."


def _work_lost(cause: RootCause, item: Break) -> Iterator[str]:
    if cause.left_in_eager:
        size = f" ({plural(n, 'source line')})" if (n := cause.lines_in_eager) else ""
        yield from _wrapped("Cost:", f"{_some(cause.left_in_eager)} left in eager{size}.")
    elif item.fell_back_to_eager:
        yield from _wrapped("Cost:", "A whole function fell back to eager.")
    elif cause.split:
        yield from _wrapped("Cost:", f"It splits the graph of {_some(cause.split)}.")


def _what_follows(cause: RootCause, report: TriageReport) -> Iterator[str]:
    parts = []
    if breaks := [report.breaks[each] for each in cause.following_breaks]:
        ids = ", ".join(dict.fromkeys(each.gb_id for each in breaks))
        parts.append(f"{ids} in {plural(len(breaks), 'comprehension')}")
    if count := sum(
        report.functions[x].causes[y].recompiles for x, y in cause.following_recompiles
    ):
        parts.append(f"{plural(count, 'recompile')} of decorators' wrappers")
    if parts:
        yield from _wrapped("Follows from it:", f"{'; '.join(parts)}.")


def _break_item(cause: RootCause, report: TriageReport, *, is_short: bool) -> Iterator[str]:
    items = [report.breaks[each] for each in cause.breaks]
    first, listed = items[0], items[: 1 if is_short else _MAX_LISTED]
    raised = f"Crash at {_at(cause)}: " if cause.kind == "crash" else ""
    yield style(f"{raised}{first.gb_id} {_clean(first.gb_type or '')}", bold=True, fg="yellow")
    for item in listed:
        yield f"    {_where(item)}"
        shown = item.model_copy(update={"called_from_code": None}) if is_short else item
        yield from _details(shown, everything=False)
    if len(items) > len(listed):
        yield f"    and {plural(len(items) - len(listed), 'more place')}"
    yield from _work_lost(cause, first)
    yield from _what_follows(cause, report)
    advice = first.advice
    if advice and _would_undo_way_round(advice, report):
        return
    if not is_short or first.user_error or (advice and advice.condition):
        yield from _explanation(first)
    elif advice:
        yield from _wrapped("Cause:", advice.cause)
        yield from _short_advice(advice)
    else:
        yield f"      No example is known to fit this line. See `regtool explain {first.gb_id}`."


def _would_undo_way_round(advice: Advice, report: TriageReport) -> bool:
    has_crashed = any(each.id == "internal-error" for each in report.causes)
    return has_crashed and any(x.startswith("-") and ".disable" in x for x in advice.changes)


def _crash_item(cause: RootCause, item: Other) -> Iterator[str]:
    yield style(f"Crash at {_at(cause)}", bold=True, fg="red")
    if code := item.called_from_code if item.called_from else item.code:
        yield style(f"      | {_clean(code, 120)}", dim=True)
    yield from _wrapped("", item.message or "The text is cut off.")
    if item.called_from:
        yield f"      It arose at {_where(item)}."
    if item.kind in _CRASHES:
        yield f"      {_CRASHES[item.kind]}"
    yield from _tests(item, everything=False)
    if cause.to_disable:
        way = f"Put `{cause.to_disable}`, which this line calls, under `torch.compiler.disable`."
        price = "It then runs in eager, at a graph break, which `fullgraph=True` does not allow."
        yield from _wrapped("Way round:", f"{way} {price} `regtool fix` can try it.", "green")
    elif item.kind == "internal-error" and item.origin == "user" and item.code:
        way = "Move this line to a function under `torch.compiler.disable`, so it runs in eager."
        yield from _wrapped("Way round:", way, "green")


def _recompile_item(cause: RootCause, report: TriageReport, *, is_short: bool) -> Iterator[str]:
    changes = [report.functions[x].causes[y] for x, y in cause.recompiles]
    first, others = changes[0], len({number for number, _ in cause.recompiles}) - 1
    where = _at(cause) + (f" and {plural(others, 'more function')}" if others else "")
    if cause.is_harmless:
        yield f"Harmless recompile, {where}: {_clean(first.message, 300)}"
        return
    timed = [each.seconds for each in changes if each.seconds is not None]
    count = sum(each.recompiles for each in changes)
    cost = _cost(count, "recompile", sum(timed) if timed else None) if count else "A failed guard"
    yield style(f"{cost} ({first.kind}): {where}", bold=True, fg="yellow")
    yield from _wrapped("", first.message)
    if first.fixed_by:
        yield style(f"      | {_clean(first.fixed_by, 120)}", dim=True)
    for limit in (report.breaks[each] for each in cause.breaks[:1]):
        outcome = "The program got an error" if limit.raised else "New cases now run in eager"
        yield from _wrapped("Cost:", f"{outcome}: {limit.gb_id} {limit.gb_type or ''}.")
        yield from _details(limit, everything=False)
    if first.advice and is_short:
        yield from _wrapped("Example:", first.advice.cause)
        yield from _short_advice(first.advice)
    elif first.advice:
        yield from _advice(first.advice, "Example:")


def _item(cause: RootCause, report: TriageReport, *, is_short: bool) -> Iterator[str]:
    if cause.kind == "recompile":
        yield from _recompile_item(cause, report, is_short=is_short)
    elif cause.breaks:
        yield from _break_item(cause, report, is_short=is_short)
    elif cause.kind == "crash":
        yield from _crash_item(cause, report.other[cause.other[0]])
    elif cause.other:
        item = report.other[cause.other[0]]
        yield style(OTHER_TITLES[item.kind], bold=True, fg="yellow")
        yield from _other(item, everything=False)
    else:
        yield from slow_compile_lines(report.slow_compile)


def _headline(cause: RootCause, report: TriageReport) -> str:
    if cause.kind in ("recompile", "slow-compile"):
        return next(_item(cause, report, is_short=True))
    name = report.breaks[cause.breaks[0]].gb_type if cause.breaks else None
    return f"{cause.id} at {_at(cause)}" + (f": {_clean(name, 60)}" if name else "")


def _screen(report: TriageReport) -> Iterator[str]:
    """The items in full if they fit; else short, and from some item on, a line for each."""
    causes = report.causes
    items = [list(_item(each, report, is_short=False)) for each in causes]
    if len(items) > 1 and sum(map(len, items)) > _SCREEN:
        items = [list(_item(each, report, is_short=True)) for each in causes]
    lines: list[str] = []
    shown = 0
    for item in items:
        for_the_rest = min(len(items) - shown - 1, _MAX_LISTED)
        if shown and len(lines) + len(item) + for_the_rest > _SCREEN:
            break
        lines += item
        shown += 1
    rest = causes[shown:]
    room = max(_SCREEN - len(lines), _MAX_LISTED)
    listed = rest if len(rest) <= room else rest[: room - 1]
    yield from lines
    yield from (_headline(each, report) for each in listed)
    if len(rest) > len(listed):
        yield f"and {plural(len(rest) - len(listed), 'more item')}"
    if causes:
        yield ""
    yield from _others([x for x in report.other if x.kind in ABOUT_NO_LINE], everything=False)


def _all(report: TriageReport) -> Iterator[str]:
    for cause in report.causes:
        if cause.kind == "crash" and cause.other:
            yield from (*_crash_item(cause, report.other[cause.other[0]]), "")
    yield from _breaks(report)
    yield from _recompiles(report.functions)
    yield from _others(report.other, everything=True)
    yield from _costs(report.functions)
    if slow := list(slow_compile_lines(report.slow_compile)):
        yield from (*slow, "")


def _totals(report: TriageReport) -> str:
    timed = [each.seconds for each in report.functions if each.seconds is not None]
    parts = [frames_line(report)]
    parts += [f"Compile time: {sum(timed):.2f} s."] if timed else []
    parts += ["--all has every detail and caveat."] if report.causes else []
    return " ".join(parts)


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
        first = next((x.id for x in report.causes if x.id in ids), report.breaks[0].gb_id)
        total = f"{plural(len(report.breaks), 'break site')}, {plural(len(ids), 'id')}."
        yield (
            style(total, bold=True)
            + f" `regtool explain {first}` shows an example and its fix in full."
        )
    elif kinds & set(FAILURES):
        yield "A compile failed."
    elif "skipped-frame" in kinds:
        yield "Some functions were not compiled."
    elif report.saw_compile and kinds <= {"recompile", "cudagraphs-skipped", "uncompiled-method"}:
        yield "No graph break."
    elif not kinds and report.frames_compiled is None:
        yield "No graph break found."


def render(report: TriageReport, *, everything: bool = False) -> str:
    lines = [
        *(_all(report) if everything else _screen(report)),
        *_outcome(report),
        frames_line(report) if everything else _totals(report),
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
