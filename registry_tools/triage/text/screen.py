"""The default layout: the root causes on one screen, the dearest first."""

from collections.abc import Iterator

from registry_tools.catalogue.advice import Advice
from registry_tools.support.terminal import plural
from registry_tools.triage.report import ABOUT_NO_LINE, Break, RootCause, TriageReport
from registry_tools.triage.text import words
from registry_tools.triage.text.slow import slow_compile_lines
from registry_tools.triage.text.words import MAX_LISTED, clean, heading, place_of_cause, wrapped

_SCREEN = 25
"""The lines that the items share. The totals come on top."""


def screen(report: TriageReport) -> Iterator[str]:
    """Yield the items in full if they fit; else short, and from some item on, a line for each."""
    causes = report.causes
    items = [list(_item(each, report, is_short=False)) for each in causes]
    if len(items) > 1 and sum(map(len, items)) > _SCREEN:
        items = [list(_item(each, report, is_short=True)) for each in causes]
    lines: list[str] = []
    shown = 0
    for item in items:
        for_the_rest = min(len(items) - shown - 1, MAX_LISTED)
        if shown and len(lines) + len(item) + for_the_rest > _SCREEN:
            break
        lines += item
        shown += 1
    rest = causes[shown:]
    room = max(_SCREEN - len(lines), MAX_LISTED)
    listed = rest if len(rest) <= room else rest[: room - 1]
    yield from lines
    yield from (_headline(each, report) for each in listed)
    if len(rest) > len(listed):
        yield f"and {plural(len(rest) - len(listed), 'more item')}"
    if causes:
        yield ""
    yield from words.others_by_kind([x for x in report.other if x.kind in ABOUT_NO_LINE])


def _item(cause: RootCause, report: TriageReport, *, is_short: bool) -> Iterator[str]:
    if cause.kind == "recompile":
        yield from _recompile_item(cause, report, is_short=is_short)
    elif cause.breaks:
        yield from _break_item(cause, report, is_short=is_short)
    elif cause.kind == "crash":
        yield from words.crash_lines(cause, report.other[cause.other[0]])
    elif cause.other:
        item = report.other[cause.other[0]]
        yield heading(words.OTHER_TITLES[item.kind])
        yield from words.other_lines(item)
    else:
        yield from slow_compile_lines(report.slow_compile)


def _headline(cause: RootCause, report: TriageReport) -> str:
    if cause.kind in ("recompile", "slow-compile"):
        return next(_item(cause, report, is_short=True))
    name = report.breaks[cause.breaks[0]].gb_type if cause.breaks else None
    return f"{cause.id} at {place_of_cause(cause)}" + (f": {clean(name, 60)}" if name else "")


def _some(names: list[str]) -> str:
    shown = ", ".join(f"`{each}`" for each in names[:2])
    return f"{shown} and {len(names) - 2} more" if len(names) > 2 else shown


def _work_lost(cause: RootCause, item: Break) -> Iterator[str]:
    if cause.left_in_eager:
        size = f" ({plural(n, 'source line')})" if (n := cause.lines_in_eager) else ""
        yield from wrapped("Cost:", f"{_some(cause.left_in_eager)} left in eager{size}.")
    elif item.fell_back_to_eager:
        yield from wrapped("Cost:", "A whole function fell back to eager.")
    elif cause.split:
        yield from wrapped("Cost:", f"It splits the graph of {_some(cause.split)}.")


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
        yield from wrapped("Follows from it:", f"{'; '.join(parts)}.")


def _break_item(cause: RootCause, report: TriageReport, *, is_short: bool) -> Iterator[str]:
    items = [report.breaks[each] for each in cause.breaks]
    first, listed = items[0], items[: 1 if is_short else MAX_LISTED]
    raised = f"Crash at {place_of_cause(cause)}: " if cause.kind == "crash" else ""
    yield heading(f"{raised}{first.gb_id} {clean(first.gb_type or '')}")
    for item in listed:
        yield f"    {words.where(item)}"
        shown = item.model_copy(update={"called_from_code": None}) if is_short else item
        yield from words.details(shown)
    if len(items) > len(listed):
        yield f"    and {plural(len(items) - len(listed), 'more place')}"
    yield from _work_lost(cause, first)
    yield from _what_follows(cause, report)
    if not (first.advice and _would_undo_way_round(first.advice, report)):
        yield from words.explanation(first, is_short=is_short)


def _would_undo_way_round(advice: Advice, report: TriageReport) -> bool:
    has_crashed = any(each.id == "internal-error" for each in report.causes)
    return has_crashed and any(x.startswith("-") and ".disable" in x for x in advice.changes)


def _recompile_item(cause: RootCause, report: TriageReport, *, is_short: bool) -> Iterator[str]:
    changes = [report.functions[x].causes[y] for x, y in cause.recompiles]
    first, others = changes[0], len({number for number, _ in cause.recompiles}) - 1
    where = place_of_cause(cause) + (f" and {plural(others, 'more function')}" if others else "")
    if cause.is_harmless:
        yield f"Harmless recompile, {where}: {clean(first.message, 300)}"
        return
    timed = [each.seconds for each in changes if each.seconds is not None]
    count = sum(each.recompiles for each in changes)
    cost = (
        words.cost(count, "recompile", sum(timed) if timed else None) if count else "A failed guard"
    )
    yield heading(f"{cost} ({first.kind}): {where}")
    yield from words.what_changed(first)
    for limit in (report.breaks[each] for each in cause.breaks[:1]):
        outcome = "The program got an error" if limit.raised else "New cases now run in eager"
        yield from wrapped("Cost:", f"{outcome}: {limit.gb_id} {limit.gb_type or ''}.")
        yield from words.details(limit)
    if first.advice:
        yield from words.advice_lines(first.advice, "Example:", is_short=is_short)
