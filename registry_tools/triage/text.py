"""The triage report, for people."""

from collections.abc import Iterator
from itertools import groupby

from click import style

from registry_tools.terminal import one_line, plural, printable
from registry_tools.triage.places import display_path
from registry_tools.triage.report import Break, BudgetItem, Other, OtherKind, TriageReport

_MAX_LISTED = 5
_WHOSE = {"user": "your code", "library": "a library", "torch": "torch"}
_OTHER_TITLES: dict[OtherKind, str] = {
    "user-error": "Errors raised in compiled code (your own, if they also occur uncompiled)",
    "internal-error": "Internal Dynamo errors (no graph break; worth reporting to PyTorch)",
    "backend-failure": "Backend failures (tracing worked; try backend='eager' to confirm)",
    "unidentified-break": "Graph breaks that could not be identified",
    "recompile": "Recompiles (no graph break: a guard failed)",
    "left-out": "Not shown",
}
_NOTHING = (
    "No graph break found. torch logs breaks only when asked: run the program with "
    "TORCH_LOGS=graph_breaks, or with `regtool run -- COMMAND`."
)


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


def _rank(item: Break) -> str:
    if item.fell_back_to_eager:
        return "Whole functions that fell back to eager"
    return "Raised as errors" if item.raised else "Graph breaks"


def _entry(items: list[Break], *, everything: bool) -> Iterator[str]:
    """The places of one id that have one cause."""
    first = items[0]
    listed = items if everything else items[:_MAX_LISTED]
    for item in listed:
        yield f"    {_where(item)}"
        if item.code:
            yield style(f"      | {_clean(item.code, 120)}", dim=True)
        if item.called_from:
            yield style(f"      | reached from {_clean(display_path(item.called_from))}", dim=True)
    if len(items) > len(listed):
        yield f"    and {plural(len(items) - len(listed), 'more place')} (--all lists them)"
    if first.user_error:
        yield "      Probably your own error, and no limit of Dynamo: run it uncompiled to check."
    advice = first.advice
    if advice:
        yield f"      Nearest example: {_clean(advice.cause)}"
    if advice and advice.fix:
        label = style(f"Fix, verified on torch {advice.verified_on}:", fg="green")
        yield f"      {label} {_clean(advice.fix)}"
    if advice and advice.compiles_from:
        yield f"      Upgrade: from torch {advice.compiles_from} that example has no break."


def _breaks(breaks: list[Break], *, everything: bool) -> Iterator[str]:
    for title, members in groupby(breaks, key=_rank):
        yield style(title, bold=True, fg="yellow")
        entries: dict[str, dict[str | None, list[Break]]] = {}
        for item in members:
            cause = item.advice.reproducer if item.advice else None
            entries.setdefault(item.gb_id, {}).setdefault(cause, []).append(item)
        for gb_id, causes in entries.items():
            name = next(iter(causes.values()))[0].gb_type
            yield f"  {style(gb_id, bold=True)} {_clean(name or '')}"
            for items in causes.values():
                yield from _entry(items, everything=everything)
        yield ""


def _others(other: list[Other], *, everything: bool) -> Iterator[str]:
    for kind, title in _OTHER_TITLES.items():
        items = sorted((each for each in other if each.kind == kind), key=lambda each: -each.count)
        listed = items if everything else items[:_MAX_LISTED]
        if items:
            yield style(title, bold=True, fg="yellow")
            for item in listed:
                yield from (f"  {_where(item)}", f"      {_clean(item.message, 300)}")
            if len(items) > len(listed):
                yield f"  and {len(items) - len(listed)} more (--all lists them)"
            yield ""


def _budget_line(word: str, item: BudgetItem) -> str:
    return _clean(
        f"{word}: {item.gb_id or 'a break with no id'} in {item.file}, {item.function}", 400
    )


def render(report: TriageReport, *, everything: bool, watched: bool) -> str:
    """`watched`: regtool ran the program itself, so that silence means that there was no break."""
    lines = [
        *_breaks(report.breaks, everything=everything),
        *_others(report.other, everything=everything),
    ]
    if report.breaks:
        ids = {item.gb_id for item in report.breaks}
        lines.append(
            style(
                f"{plural(len(report.breaks), 'break site')}, {plural(len(ids), 'id')}.", bold=True
            )
            + f" `regtool explain {report.breaks[0].gb_id}` shows an example and its fix in full."
        )
    elif not any(item.kind == "unidentified-break" for item in report.other):
        lines.append("No graph break." if watched or report.other else _NOTHING)
    if any(item.origin in ("library", "torch") for item in report.breaks):
        lines.append(
            "For a line that is not yours: upgrade that package, look for an option that avoids the"
        )
        lines.append("line, or compile only the parts around it.")
    if budget := report.budget:
        lines += [style(_budget_line("New", item), fg="red") for item in budget.new]
        lines += [_budget_line("Gone", item) for item in budget.gone]
        verdict = "Over budget" if budget.new else "Within budget"
        lines.append(f"{verdict}: {len(budget.new)} new, {len(budget.gone)} gone.")
    return "\n".join(lines) + "\n"
