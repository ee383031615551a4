"""The words that show an example and its fix, wherever they are shown."""

from collections.abc import Iterator, Sequence

from registry_tools.catalogue.blocks import (
    Aside,
    Block,
    Heading,
    Line,
    Listing,
    Paragraph,
    Table,
    Verbatim,
    Words,
    callout,
)
from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.evidence import scenario_words, times
from registry_tools.catalogue.exactness import Exactness
from registry_tools.corpus.scripts import Script
from registry_tools.corpus.survey import seen_words
from registry_tools.support.terminal import plural

ABOUT_BACKEND = (
    'The scripts use `backend="eager"`, which traces but gives no speed-up. Leave it out of your '
    "own code."
)
FIX_COMMAND = "`regtool fix -- python train.py`"
ABOUT_FIX = (
    "tries fixes on your own program, and keeps one only if it sees no difference in the results. "
    "It rewrites a statement only with `--unsafe-fixes`."
)

_TONES = {"breaks": "bad", "compiles": "good", "stale": "warn"}


def _account(script: Script) -> list[Paragraph]:
    return [Paragraph([" ".join(each.split())]) for each in script.account.split("\n\n") if each]


def _mark(exactness: Exactness) -> Words:
    if exactness.state == "exact":
        return Words("exact with a setting" if exactness.needs else "exact", "good")
    if exactness.state == "changes":
        return Words("changes behaviour", "warn")
    return Words("not shown exact", "quiet")


def _what_it_did(cause: Cause) -> str:
    if cause.recorded is None:
        return "Not run as it stands, so no fix is shown"
    if cause.gb_id is None:
        return f"On torch {cause.where} it {scenario_words(cause.recorded)}"
    line = f", at line {cause.line}" if cause.line else ""
    in_eager = ", and fails in eager too" if cause.is_mistake else ""
    return f"Gives {cause.gb_id} on torch {cause.where}{line}{in_eager}"


def _fix(cause: Cause, fix: Script) -> Iterator[Block]:
    yield Paragraph([Words("Fix:", "strong"), fix.title])
    if exactness := cause.exactness:
        yield callout(_mark(exactness).style, exactness.label, exactness.words)
    yield from _account(fix)
    count = fix.declared.compiles
    seen = "no break" if count is None else f"it compiles {times(count)}"
    caption = f"Verified on torch {cause.fixed_where}: {seen}, with the same result as in eager"
    yield Listing(fix, caption, cause.changed_lines[1], is_fix=True)
    oldest, *later = cause.fixed_releases
    passed = f"All on record: {cause.evidence.range_of(cause.fixed_releases)}." if later else ""
    needs = f"It needs `torch{fix.torch_range}`." if fix.torch_range else ""
    title = Words(f"Oldest torch that this fix passed on: {oldest}.", "strong")
    yield Paragraph([title, passed, needs], "quiet")


def script_blocks(cause: Cause) -> Iterator[Block]:
    """Yield the example and its fix, with no word of regtool or of the site."""
    yield from _account(cause.script)
    yield Listing(cause.script, _what_it_did(cause), [cause.line] if cause.line else [])
    if cause.gb_id and cause.recorded and not cause.line:
        why = "No line is marked, because the recorded runs name no line of this script."
        yield Paragraph([why], "quiet")
    if cause.fix:
        yield from _fix(cause, cause.fix)


def _example(cause: Cause, surveyed: int, *, is_first: bool) -> Iterator[Block]:
    if cause.seen_in:
        yield Paragraph([seen_words(cause.seen_in, surveyed)], "quiet")
    yield from script_blocks(cause)
    if remedy := cause.script.declared.mended_by:
        command = cause.script.declared.fix_command
        words = f"`{command}` can try to mend this on your program, with the remedy `{remedy}`."
        yield Paragraph([words])
    if cause.upgrade:
        yield callout("good", "Upgrading fixes this.", cause.upgrade)
    if cause.message:
        title = f"What torch {cause.where} prints for the first script"
        yield Aside(title, [Verbatim(cause.message)], is_open=is_first)
    if spans := cause.spans:
        stops = [";" for _ in spans[1:]] + ["."]
        results = (
            Words(f"{span.label}: {span.ending}{stop}", _TONES.get(span.ending.state, ""))
            for span, stop in zip(spans, stops, strict=True)
        )
        yield Paragraph(["The first script on torch", *results], "quiet")


def _row(cause: Cause) -> list[Line]:
    models = Words(plural(len(cause.seen_in), "model"), "tag") if cause.seen_in else ""
    name = [Words(cause.title, link=f"#{cause.anchor}"), models]
    fix = [cause.fix.title.rstrip(".") if cause.fix else "None is verified"]
    if cause.gb_id:
        return [name, fix, [_mark(cause.exactness)] if cause.exactness else []]
    counts = []
    if run := cause.recorded:
        is_counted = run.outcome in ("compiled", "recompile-limit")
        counts.append(f"{run.compiles if is_counted else 'fails'} before")
    if cause.fix and cause.fix.declared.compiles:
        counts.append(f"{cause.fix.declared.compiles} after")
    return [name, fix, [", ".join(counts)]]


def _overview(causes: Sequence[Cause]) -> Table:
    """Return a table that links to each example. For scenarios it counts the compiles."""
    last = "Exactness" if causes[0].gb_id else "Compiles"
    return Table(["Cause", "Fix", last], list(map(_row, causes)))


def examples(causes: Sequence[Cause], surveyed: int = 0) -> Iterator[Heading]:
    """Yield each under its title. `surveyed` is the number of models in the survey."""
    for cause in causes:
        body = list(_example(cause, surveyed, is_first=cause is causes[0]))
        yield Heading(3, cause.title, cause.anchor, body)


def cause_blocks(causes: Sequence[Cause], surveyed: int = 0) -> Iterator[Block]:
    """Yield the examples, after what a reader should know of them all."""
    if causes[1:]:
        yield _overview(causes)
    if any('backend="eager"' in each.script.code for each in causes):
        yield Paragraph([ABOUT_BACKEND], "quiet")
    if any(each.script.declared.mended_by for each in causes):
        yield Paragraph([Words(FIX_COMMAND, link="fix"), ABOUT_FIX], "quiet")
    yield from examples(causes, surveyed)
