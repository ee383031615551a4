"""The report of `regtool fix`, for people."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from click import style

from registry_tools.remedies.report import FixReport, Kept, Rejected
from registry_tools.support.terminal import one_line, plural, printable
from registry_tools.triage.text.words import clean, heading, milliseconds, place
from registry_tools.usercode.handover import settings_text

_OFFERS = "Yours to weigh: not drilled, and never written. Test one with --try"
_UNSAFE = "Unsafe: kept only with --unsafe-fixes"


def _heading(text: str) -> str:
    return "\n" + heading(text)


def _line(text: str) -> str:
    return clean(text, 600)


def _explained(item: Kept | Rejected, *texts: str) -> Iterator[str]:
    yield f"  {_name(item)}"
    lines = (line for text in texts for line in textwrap.wrap(one_line(text, 600), 92))
    yield from (printable(f"      {line}") for line in lines)


def _sentence(words: str) -> str:
    return words and f"{words[:1].upper()}{words[1:].removesuffix('.')}."


def _where(path: str | None, line: int | None) -> str:
    return place(path, line) if path else "an unnamed place"


def _name(item: Kept | Rejected) -> str:
    name = f"{item.remedy} ({item.subject})" if item.subject else item.remedy
    aim = f"recompiles on `{item.recompile}`" if item.recompile else item.gb_id
    return _line(f"{name},{f' for {aim}' if aim else ''} at {_where(item.path, item.line)}")


def _patch(patch: str) -> Iterator[str]:
    for line in patch.rstrip("\n").split("\n"):
        yield style(printable(line.removesuffix("\r")), fg={"+": "green", "-": "red"}.get(line[:1]))


def _figures(report: FixReport) -> Iterator[str]:
    """Yield a table of before and after, or of before alone where nothing changes."""
    timing, is_changed = report.timing, report.settings or report.patch or report.library_patch
    seconds = (f"{x:.2f}" for x in (report.compile_seconds_before, report.compile_seconds_after))
    steps = [milliseconds(x.median) for x in (timing.before, timing.after)] if timing else "??"
    shares = ("?" if x is None else f"{x:.0%}" for x in (report.share_before, report.share_after))
    rows = [
        ("Compile time, s", *seconds),
        ("A step, ms", *steps),
        ("Eager's work in graphs", *shares),
        ("Graph breaks", len(report.before), len(report.after)),
        ("Frames compiled", report.compiles_before, report.compiles_after),
    ]
    for name, before, after in [("", "Before", "After"), *rows] if is_changed else rows:
        yield f"{name:<24}{before:>8}{after if is_changed else '':>8}".rstrip()
    notes = []
    if timing and timing.eager_ms:
        notes.append(f"In eager a step takes {milliseconds(timing.eager_ms)} ms.")
    if timing and is_changed and timing.change == "none":
        notes.append("The step's change is within the noise, or under a tenth.")
    if steps_to_meet := report.break_even_steps:
        side = "up to" if timing and timing.change == "slower" else "after"
        notes.append(f"The change saves time {side} {plural(steps_to_meet, 'step')}.")
    yield from textwrap.wrap(" ".join(notes), 98)


def _verdict(report: FixReport) -> str:
    if report.tried and report.differences:
        return f"DIFFERENT: with {report.tried}, the program does not do the same."
    if not report.verified:
        return "NOT verified, so nothing is kept."
    if not report.kept:
        return "No remedy helped."
    more = report.scenarios_compared
    drilled = f"{more} more in drills" if more else "no drill"
    compared = f"{plural(report.calls_compared, 'compiled call')} of the run, and {drilled}"
    seen = f"difference seen in results, gradients, state, errors, output or files, in {compared}."
    if report.differences:
        return f"UNSAFE: the program changes as listed. The results were the same in {compared}."
    if any(each.changes for each in report.kept):
        return f"UNSAFE: the program can change as listed. No {seen}"
    return f"No {seen}" if report.tried else f"Verified: no {seen}"


def _coverage(report: FixReport) -> str:
    calls, trained, is_cut_short = dict(report.covered).values()
    modes = f"{trained} with a backward pass" if trained else "none with a backward pass"
    end = "then it was stopped (--steps)" if is_cut_short else "to the program's end"
    parts = [f"Covered: {plural(calls, 'call')}, {modes}, {end}."]
    for item in report.kept[:1]:
        if kinds := dict.fromkeys(each.partition(" in ")[0] for each in item.data):
            parts.append(f"Drills: {', '.join(kinds)}.")
    if operands := [f"`{each}`" for item in report.kept for each in item.operands]:
        parts.append(f"Made true and false: {', '.join(operands)}.")
    if report.tried:
        parts.append("No other mode, dtype or device was run.")
    return " ".join([*parts, *map(_sentence, report.not_covered)])


def _changes(report: FixReport) -> Iterator[str]:
    state = "written" if report.written else "--write applies"
    if report.settings:
        yield _heading(_line(f"Settings, for the top of {' and '.join(report.scripts)} ({state})"))
        yield from map(printable, settings_text(report.settings).splitlines())
    if report.patch:
        yield _heading(f"Patch ({state})")
        yield from _patch(report.patch)
    if report.library_patch:
        yield _heading("Patch for a library: never written. Send it upstream")
        yield from _patch(report.library_patch)
    yield _heading("Kept")
    for item in report.kept:
        yield from _explained(item, item.changes and f"UNSAFE: {item.changes}.", item.price)


def _not_kept(report: FixReport) -> Iterator[str]:
    sections: dict[str, list[Rejected]] = {_OFFERS: [], _UNSAFE: [], "Rejected": []}
    for each in report.rejected:
        sections[_OFFERS if each.offer else _UNSAFE if each.unsafe else "Rejected"].append(each)
    for title, items in sections.items():
        if items:
            yield _heading(title)
        for _, alike in groupby(items, lambda each: each.offer or each.reason):
            *others, item = alike
            yield from (f"  {_name(each)}" for each in others)
            yield from _explained(item, _sentence(item.reason))
            yield from _patch(item.offer) if item.offer else ()


def _left(report: FixReport) -> Iterator[str]:
    for found in report.after:
        yield "  " + _line(f"{found.gb_id} {found.gb_type} at {_where(found.path, found.line)}")
        if found.advice and found.advice.fix:
            yield "      " + _line(f"By hand: {found.advice.fix}")
    for function in report.functions:
        where = _where(function.path, function.line)
        for cause in function.causes:
            yield "  " + _line(f"Recompiles of {function.name} at {where}: {cause.message}")
            if cause.advice and cause.advice.fix:
                yield "      " + _line(f"By hand: {cause.advice.fix}")
    for other in (each for each in report.other if each.kind != "recompile"):
        yield "  " + _line(f"{other.kind} at {_where(other.path, other.line)}: {other.message}")


def _parts(report: FixReport) -> Iterator[str]:
    if report.crash:
        yield _line(f"As it is, compiling ends the program: {report.crash}")
    yield from _figures(report)
    yield ""
    yield from (style(x, bold=True) for x in textwrap.wrap(printable(_verdict(report)), 98))
    yield from textwrap.wrap(printable(_coverage(report)), 98)
    yield from map(_line, report.remarks)
    if report.differences:
        yield _heading("What was seen to differ")
        yield from ("  " + _line(_sentence(each)) for each in report.differences)
    if report.kept and not report.tried:
        yield from _changes(report)
    yield from _not_kept(report)
    if left := list(_left(report)):
        note = ", with line numbers as they are after the patch"
        yield _heading(f"Left{note}" if report.patch or report.library_patch else "Left")
        yield from left


def render(report: FixReport) -> str:
    return "\n".join(_parts(report)) + "\n"
