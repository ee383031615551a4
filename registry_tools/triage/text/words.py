"""The words for a place, a break, a crash and a piece of advice, wherever they are shown."""

import textwrap
from collections.abc import Iterator, Sequence

from click import style

from registry_tools.catalogue.advice import Advice
from registry_tools.corpus.scripts import fix_command
from registry_tools.support.terminal import one_line, plural, printable
from registry_tools.triage.naming import TORCHS_WRAPPER, is_torchs_wrapper
from registry_tools.triage.recompiles import RecompileCause
from registry_tools.triage.report import ABOUT_NO_LINE, Break, Other, OtherKind, RootCause
from registry_tools.usercode.places import display_path

MAX_LISTED = 5
_MAX_CAUSES = 6
_MAX_SHORT_DIFF = 3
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
_CRASHES = {
    "user-error": "An error in compiled code: your own, if it also occurs uncompiled.",
    "internal-error": "An internal error of Dynamo's, and worth reporting to PyTorch.",
    "backend-failure": "Tracing worked, and the backend failed. Try backend='eager' to confirm.",
}


def clean(text: str, limit: int = 200) -> str:
    """Return foreign text as one line that a terminal will not obey."""
    return printable(one_line(text, limit))


def heading(text: str) -> str:
    return style(text, bold=True, fg="yellow")


def wrapped(label: str, text: str, colour: str | None = None) -> Iterator[str]:
    whole = f"{label} {clean(text, 900)}".strip()
    first, *rest = textwrap.wrap(
        whole, _WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    yield f"      {label and style(label, fg=colour, bold=True)}{first.removeprefix(label)}"
    yield from (f"      {printable(line)}" for line in rest)


def _quoted(code: str | None) -> Iterator[str]:
    if code:
        yield style(f"      | {clean(code, 120)}", dim=True)


def place(path: str, line: int | None) -> str:
    return f"{display_path(path)}:{line}" if line else display_path(path)


def where(item: Break | Other) -> str:
    times = f" x{item.count}" if item.count > 1 else ""
    if item.path is None:
        return f"(the text names no line){times}"
    function = f" in {item.function}" if item.function else ""
    whose = _WHOSE[item.origin or "user"]
    return clean(f"{place(item.path, item.line)}{function} ({whose}){times}", 400)


def place_of_cause(cause: RootCause) -> str:
    if cause.path is None:
        return cause.function or "a place that the text does not name"
    if is_torchs_wrapper(cause.path):
        return TORCHS_WRAPPER
    at = place(cause.path, cause.line)
    if cause.function == TORCHS_WRAPPER:
        return clean(f"the compiled call at {at}", 400)
    return clean(f"{at} in {cause.function}" if cause.function else at, 400)


def cost(count: int, noun: str, seconds: float | None) -> str:
    return plural(count, noun) + ("" if seconds is None else f", {seconds:.2f} s")


def milliseconds(number: float) -> str:
    return f"{number:.3g}" if number < 100 else f"{number:.0f}"


def details(item: Break | Other, *, everything: bool = False) -> Iterator[str]:
    yield from _quoted(item.code)
    if item.called_from:
        yield f"      reached from your line {clean(display_path(item.called_from))}"
    yield from _quoted(item.called_from_code)
    if item.subject:
        yield f"      torch names: {clean(item.subject, 300)}"
    yield from _tests(item, everything=everything)


def _tests(item: Break | Other, *, everything: bool = False) -> Iterator[str]:
    listed = item.tests if everything else item.tests[:MAX_LISTED]
    yield from (f"      In test {clean(test, 400)}" for test in listed)
    if len(item.tests) > len(listed):
        yield f"      and in {plural(len(item.tests) - len(listed), 'more test')}"


def _warning(advice: Advice, *, also_if_exact: bool = False) -> Iterator[str]:
    if advice.exactness and (also_if_exact or advice.exactness.state != "exact"):
        yield from wrapped(advice.exactness.label, advice.exactness.words)


def advice_lines(advice: Advice, label: str, *, is_short: bool = False) -> Iterator[str]:
    """Yield an example and its fix. The short form drops notes, but never the fix's warning."""
    yield from wrapped(label, advice.cause)
    if advice.fix:
        yield from wrapped(f"Fix, verified on torch {advice.verified_on}:", advice.fix, "green")
    if not is_short or len(advice.changes) <= _MAX_SHORT_DIFF:
        for line in advice.changes:
            yield style(f"        {printable(line)}", fg="red" if line.startswith("-") else "green")
    yield from _warning(advice, also_if_exact=not is_short)
    if advice.when_safe and not is_short:
        yield from wrapped("Note:", advice.when_safe)
    if (release := advice.compiles_from) and not is_short:
        yield from wrapped("Upgrade:", f"from torch {release} that example has no break.")
    if advice.mended_by:
        yield f"      `{fix_command(advice.mended_by)}` can try to mend this on your program."


def explanation(item: Break, *, is_short: bool = False) -> Iterator[str]:
    """Yield why a line breaks and what to do, or else what is known of its id."""
    if item.user_error:
        is_short = False
        yield "      Probably your own error, and no limit of Dynamo: run it uncompiled to check."
    if item.advice and item.advice.condition:
        yield "      The fix depends on code that the log does not show."
        for each in (item.advice, *item.other_advice):
            yield from wrapped(f"If {each.condition}:", each.fix or each.cause, "green")
            yield from _warning(each)
    elif item.advice:
        yield from advice_lines(item.advice, "Cause:", is_short=is_short)
    elif is_short:
        yield f"      No example is known to fit this line. See `regtool explain {item.gb_id}`."
    else:
        yield "      No example is known to fit this line."
        if item.remedy:
            yield from wrapped("In general:", item.remedy)
        if item.causes:
            yield f"      Known causes (`regtool explain {item.gb_id}`):"
        yield from (f"        {clean(cause)}" for cause in item.causes[:_MAX_CAUSES])
        if len(item.causes) > _MAX_CAUSES:
            yield f"        and {len(item.causes) - _MAX_CAUSES} more"


def what_changed(cause: RecompileCause) -> Iterator[str]:
    yield from wrapped("", cause.message)
    yield from _quoted(cause.fixed_by)


def crash_lines(cause: RootCause, item: Other) -> Iterator[str]:
    yield style(f"Crash at {place_of_cause(cause)}", bold=True, fg="red")
    yield from _quoted(item.called_from_code if item.called_from else item.code)
    yield from wrapped("", item.message or "The text is cut off.")
    if item.called_from:
        yield f"      It arose at {where(item)}."
    if item.kind in _CRASHES:
        yield f"      {_CRASHES[item.kind]}"
    yield from _tests(item)
    if cause.to_disable:
        way = f"Put `{cause.to_disable}`, which this line calls, under `torch.compiler.disable`."
        price = "It then runs in eager, at a graph break, which `fullgraph=True` does not allow."
        yield from wrapped("Way round:", f"{way} {price} `regtool fix` can try it.", "green")
    elif item.kind == "internal-error" and item.origin == "user" and item.code:
        way = "Move this line to a function under `torch.compiler.disable`, so it runs in eager."
        yield from wrapped("Way round:", way, "green")


def other_lines(item: Other, *, everything: bool = False) -> Iterator[str]:
    if item.kind in ABOUT_NO_LINE:
        name = f"{item.path}: " if item.path and item.path not in item.message else ""
        yield f"  {clean(name + item.message, 700)}"
        return
    yield f"  {where(item)}"
    yield from details(item, everything=everything)
    yield f"      {clean(item.message, 400)}"
    if item.fell_back_to_eager and item.kind != "skipped-frame":
        yield "      The function fell back to eager."


def others_by_kind(other: Sequence[Other], *, everything: bool = False) -> Iterator[str]:
    for kind, title in OTHER_TITLES.items():
        if items := sorted((x for x in other if x.kind == kind), key=lambda each: -each.count):
            listed = items if everything else items[:MAX_LISTED]
            yield heading(title)
            for item in listed:
                yield from other_lines(item, everything=everything)
            if len(items) > len(listed):
                yield f"  and {len(items) - len(listed)} more (--all lists them)"
            yield ""
