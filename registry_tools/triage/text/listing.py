"""The layout of `--all`: every place, function and note, by kind."""

from collections.abc import Iterator
from itertools import groupby

from click import style

from registry_tools.support.terminal import plural
from registry_tools.triage.naming import TORCHS_WRAPPER, is_torchs_wrapper
from registry_tools.triage.recompiles import FunctionReport
from registry_tools.triage.report import Break, TriageReport
from registry_tools.triage.text import words
from registry_tools.triage.text.slow import slow_compile_lines
from registry_tools.triage.text.words import clean, heading


def listing(report: TriageReport) -> Iterator[str]:
    for cause in report.causes:
        if cause.kind == "crash" and cause.other:
            yield from (*words.crash_lines(cause, report.other[cause.other[0]]), "")
    yield from _breaks(report.breaks)
    yield from _recompiles([each for each in report.functions if each.causes])
    yield from words.others_by_kind(report.other_than_recompiles, everything=True)
    if timed := [each for each in report.functions if each.seconds is not None]:
        yield heading(f"Compile time: {report.compile_seconds:.2f} s")
        for each in timed:
            yield f"  {each.seconds:.2f} s for {_named(each)}, {plural(each.compiles, 'compile')}"
        yield ""
    if slow := list(slow_compile_lines(report.slow_compile)):
        yield from (*slow, "")


def _title(item: Break) -> str:
    if item.fell_back_to_eager:
        return "Whole functions that fell back to eager"
    return "Raised as errors" if item.raised else "Graph breaks"


def _breaks(breaks: list[Break]) -> Iterator[str]:
    """Yield each id with its places. Places that have one cause share its advice."""
    limits = {each.gb_id for each in breaks if each.is_recompile_limit}
    for title, members in groupby(breaks, key=_title):
        yield heading(title)
        entries: dict[str, dict[object, list[Break]]] = {}
        for item in members:
            entries.setdefault(item.gb_id, {}).setdefault(item.example, []).append(item)
        for gb_id, causes in entries.items():
            name = next(iter(causes.values()))[0].gb_type
            yield f"  {style(gb_id, bold=True)} {clean(name or '')}"
            for items in causes.values():
                for item in items:
                    yield f"    {words.where(item)}"
                    yield from words.details(item, everything=True)
                if gb_id in limits:
                    yield "      Its cause is listed under Recompiles."
                else:
                    yield from words.explanation(items[0])
        yield ""


def _named(function: FunctionReport) -> str:
    if function.path and is_torchs_wrapper(function.path):
        return TORCHS_WRAPPER
    at = f" at {words.place(function.path, function.line)}" if function.path else ""
    return clean(f"{function.name or 'A function'}{at}", 400)


def _recompiles(functions: list[FunctionReport]) -> Iterator[str]:
    if not functions:
        return
    advised = set()
    yield heading("Recompiles (something that Dynamo had assumed changed)")
    for function in functions:
        yield f"  {_named(function)}: {words.cost(function.compiles, 'compile', function.seconds)}"
        for cause in function.causes:
            kind = f"    {style(cause.kind, bold=True)}"
            count = words.cost(cause.recompiles, "recompile", cause.seconds)
            yield f"{kind} ({count})" if cause.recompiles else kind
            yield from words.what_changed(cause)
            if cause.recompiles and cause.guard not in cause.message:
                yield style(f"      torch's guard: {clean(cause.guard, 120)}", dim=True)
            if cause.advice and cause.advice.reproducer not in advised:
                advised.add(cause.advice.reproducer)
                yield from words.advice_lines(cause.advice, "Example:")
    yield ""
