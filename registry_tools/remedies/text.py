"""The report of `regtool fix`, for people."""

import textwrap
from collections.abc import Iterator

from click import style

from registry_tools.remedies.report import FixReport, Kept, Rejected
from registry_tools.remedies.timing import MIN_CALLS, Quartiles
from registry_tools.terminal import one_line, plural, printable
from registry_tools.usercode.places import display_path


def _heading(text: str) -> str:
    return "\n" + style(text, bold=True, fg="yellow")


def _line(text: str) -> str:
    return printable(one_line(text, 600))


def _explained(item: Kept | Rejected, *texts: str) -> Iterator[str]:
    yield f"  {_name(item)}"
    lines = (line for text in texts for line in textwrap.wrap(one_line(text, 600), 92))
    yield from (printable(f"      {line}") for line in lines)


def _sentence(words: str) -> str:
    return words and f"{words[:1].upper()}{words[1:].removesuffix('.')}."


def _exercised(item: Kept) -> str:
    ways = ", ".join(f"`{each}`" for each in item.operands)
    kinds = ", ".join(dict.fromkeys(each.partition(" in ")[0] for each in item.data))
    parts = [ways and f"{ways}{' each' * (len(item.operands) > 1)} true and false", kinds]
    return f"Compared with {'; and with '.join(filter(None, parts))}."


def _where(path: str | None, line: int | None) -> str:
    return f"{display_path(path)}:{line}" if path else "an unnamed place"


def _name(item: Kept | Rejected) -> str:
    aim = f"recompiles on `{item.recompile}`" if item.recompile else item.gb_id or "a break"
    return _line(f"{item.remedy}, for {aim} at {_where(item.path, item.line)}")


def _patch(patch: str) -> Iterator[str]:
    for line in patch.rstrip("\n").split("\n"):
        yield style(printable(line.removesuffix("\r")), fg={"+": "green", "-": "red"}.get(line[:1]))


def _time(each: Quartiles) -> str:
    return f"{each.median:.3g} ms ({each.low:.3g} to {each.high:.3g})"


def _gain(report: FixReport) -> str:
    if (timing := report.timing) is None:
        return f"Time: not measured. That takes {MIN_CALLS + 1} calls that compile nothing."
    change = "no measurable change" if timing.change == "none" else timing.change
    return (
        f"Time: {change}. A compiled call took {_time(timing.before)} before, and "
        f"{_time(timing.after)} after: the median and the middle half of {timing.calls} calls."
    )


def _changes(report: FixReport) -> Iterator[str]:
    if report.settings:
        yield _heading(_line(f"Settings: paste these at the top of {' and '.join(report.scripts)}"))
        yield from map(_line, report.settings)
    if report.patch:
        yield _heading(f"Patch: {'written' if report.written else '--write applies it'}")
        yield from _patch(report.patch)
    if report.library_patch:
        yield _heading("Patch for a library: never written. Send it upstream")
        yield from _patch(report.library_patch)
    yield _heading("Kept")
    for item in report.kept:
        changes = item.changes and f"UNSAFE: {item.changes}."
        yield from _explained(item, changes, _exercised(item), item.price)
    if report.differences:
        yield _heading("What was seen to differ")
        yield from ("  " + _line(_sentence(each)) for each in report.differences)


def _verdict(report: FixReport) -> str:
    if not report.verified:
        return "NOT verified, so nothing is kept."
    if not report.kept:
        return "No remedy helped."
    compared = (
        f"{plural(report.calls_compared, 'compiled call')} of the run, and "
        f"{report.scenarios_compared} more in drills"
    )
    if report.differences or any(each.changes for each in report.kept):
        return f"UNSAFE: the program changes as listed. The results were the same in {compared}."
    return f"Verified: the same results, gradients, errors and output in {compared}."


def _parts(report: FixReport) -> Iterator[str]:
    total = f"{plural(len(report.before), 'graph break')} before, {len(report.after)} after"
    yield style(f"{total} ({plural(report.runs, 'run')}).", bold=True)
    if report.before or report.recompiles_before:
        yield (
            f"{plural(report.compiles_before, 'compile')} in {report.compile_seconds_before:.2f} s "
            f"before, {report.compiles_after} in {report.compile_seconds_after:.2f} s after."
        )
        yield _verdict(report)
    if report.kept:
        yield _gain(report)
    yield from map(_line, report.remarks)
    if report.kept:
        yield from _changes(report)
    for unsafe, title in ((True, "Unsafe: kept only with --unsafe-fixes"), (False, "Rejected")):
        if items := [each for each in report.rejected if each.unsafe == unsafe]:
            yield _heading(title)
        for item in items:
            yield from _explained(item, _sentence(item.reason))
    left = [each for each in report.other if each.kind != "recompile"]
    causes = [(function, cause) for function in report.functions for cause in function.causes]
    if report.after or left or causes:
        is_patched = report.patch or report.library_patch
        yield _heading(
            "Left" + ", with line numbers as they are after the patch" * bool(is_patched)
        )
    for found in report.after:
        yield "  " + _line(f"{found.gb_id} {found.gb_type} at {_where(found.path, found.line)}")
        if found.advice and found.advice.fix:
            yield "      " + _line(f"By hand: {found.advice.fix}")
    for function, cause in causes:
        where = _where(function.path, function.line)
        yield "  " + _line(f"Recompiles of {function.name} at {where}: {cause.message}")
        if cause.advice and cause.advice.fix:
            yield "      " + _line(f"By hand: {cause.advice.fix}")
    for other in left:
        yield "  " + _line(f"{other.kind} at {_where(other.path, other.line)}: {other.message}")


def render(report: FixReport) -> str:
    return "\n".join(_parts(report)) + "\n"
