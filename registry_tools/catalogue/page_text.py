"""The words of a page. The site, an older release's page, Markdown and the terminal show these."""

from collections.abc import Iterator, Sequence

from registry_tools.catalogue.blanks import ABOUT_BLANKS, BLANK, readable
from registry_tools.catalogue.blocks import (
    Aside,
    Block,
    Heading,
    Note,
    Paragraph,
    Verbatim,
    Words,
    callout,
)
from registry_tools.catalogue.cause_text import cause_blocks
from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.hints import HintCheck, PageHint
from registry_tools.catalogue.pages import Catalogue, Page
from registry_tools.catalogue.search import Hit
from registry_tools.corpus.survey import seen_words
from registry_tools.support.terminal import one_line

MAX_MATCHES = 15

_BLAME_TONES = {"user": "warn", "either": "warn", "bug": "bad", "unknown": "quiet"}
_TRIED_TONES = {"works": "good", "fails": "bad", "not tried": "quiet"}
_ABOUT_HINTS = (
    "These are torch's own words. A hint is tried only where it spells out a setting, or blames "
    "your code."
)


def _retired(page: Page) -> Paragraph:
    words = [f"{page.catalogue.label} no longer raises this break."]
    if page.raised_by:
        words.append(f"The last recorded release that does is {page.raised_by[-1]}.")
    there = f"on torch {page.catalogue.release}"
    if page.successors:
        ids = " or ".join(page.successors)
        words.append(f"Upgrading may not be enough: {there} an example below gives {ids}.")
    elif page.successors is not None:
        words.append(f"Upgrading may be all that you need: {there} the examples below compile.")
    else:
        words.append("A newer release may compile your code, or report it under another id.")
    return callout("quiet", "Retired.", *words)


def _about_blanks(texts: Sequence[str]) -> Iterator[Paragraph]:
    if any(BLANK.search(readable(each)) for each in texts):
        yield Paragraph([ABOUT_BLANKS], "quiet")


def _opening(page: Page) -> Iterator[Block]:
    catalogue = page.catalogue
    other = f"For another release, run `regtool explain {page.gb_id} --torch RELEASE`."
    yield Paragraph([f"This page describes {catalogue.label}.", other], "quiet")
    if not page.is_live:
        yield _retired(page)
    reasons = [Paragraph([readable(each)], "lead") for each in page.explanations]
    if reasons[1:]:
        yield Paragraph(["torch gives one of these reasons:"], items=reasons)
    else:
        missing = "torch has no fixed explanation for this break, so read the one in your message."
        yield from reasons or [Paragraph([missing], "lead")]
    yield from _about_blanks(page.explanations)
    yield callout(_BLAME_TONES.get(page.blame.kind, ""), f"{page.blame.title}.", page.blame.reason)
    if page.gb_id == catalogue.limit_id:
        kinds = Words("each kind of recompile, with its fix,", link="not-a-break#recompiles")
        limit = Words("more on the limit.", link="not-a-break#recompile-limit")
        title = "The cause is always a recompile."
        yield callout("", title, "The site's guide has", kinds, "and", limit)
    if page.seen_in:
        yield Paragraph([seen_words(page.seen_in, catalogue.prevalence.total)], "quiet")
    if note := catalogue.corpus.note(page.gb_id):
        yield Note(note)
    yield from (Paragraph([each], "callout quiet") for each in page.entry.current.additional_info)


def _check(check: HintCheck) -> Paragraph:
    """Return what trying a hint showed, by example where the examples differ."""
    tried = [
        Paragraph([Words(f"{state}:", _TRIED_TONES[state]), Words(x.title, link=f"#{x.anchor}")])
        for x, state in check.examples
    ]
    differ = len({state for _, state in check.examples}) > 1
    return Paragraph([Words(check.text, check.tone)], items=tried if differ else ())


def _hint(hint: PageHint) -> Paragraph:
    tags = [hint.hint_class, hint.conditional and "in some cases", not hint.checks and "not tried"]
    return Paragraph(
        [readable(hint.text), *(Words(x, "tag") for x in tags if x)],
        items=list(map(_check, hint.checks)),
    )


def _details(page: Page) -> Iterator[Paragraph]:
    catalogue = page.catalogue
    if nearest := catalogue.evidence.nearest:
        source = "a run on" if catalogue.evidence.ran_on else "the nearest recorded environment:"
        yield Paragraph([f"Unless an example names another, results are from {source} {nearest}."])
    if page.raised_by:
        yield Paragraph([f"Releases that can raise it: {', '.join(page.raised_by)}"])
    for name in page.former_types:
        yield Paragraph([f"Former name: {name}"])
    for site in page.sites:
        place = Words(f"`torch/{site.path}:{site.line}`", link=catalogue.source_url(site))
        yield Paragraph(["Call site:", place, site.function and f"in `{site.function}`"])
    if related := [Paragraph([x.gb_id, x.current.gb_type]) for x in catalogue.related(page.gb_id)]:
        yield Paragraph(["Related:"], items=related)


def _giving(page: Page) -> Iterator[Block]:
    functions = page.catalogue.functions
    if giving := functions.giving(page.gb_id):
        names = (Words(f"`{x.function}`", link=f"functions?text={x.function}") for x in giving)
        counts = (f"{each.ids[page.gb_id]} of {each.valid}" for each in giving)
        yield Heading(2, "Functions that give it")
        yield Paragraph([functions.about_giving], "quiet")
        yield Paragraph([], "giving", [Paragraph(x) for x in zip(names, counts, strict=True)])


def page_blocks(page: Page) -> Iterator[Block]:
    yield Heading(1, f"{page.gb_id}: {page.gb_type}")
    yield from _opening(page)
    if page.why_no_example:
        yield from (Heading(2, "No example on this release"), Paragraph([page.why_no_example]))
    if page.causes or page.remedy:
        yield Heading(2, "Causes and fixes" if page.has_fix or page.remedy else "Causes")
    if page.remedy:
        yield Paragraph([page.remedy])
    yield from cause_blocks(page.causes, page.catalogue.prevalence.total)
    yield from _giving(page)
    yield from (Heading(2, "When to leave it"), Paragraph([page.when_to_leave]))
    yield Heading(2, "torch's hints")
    if page.hints:
        yield Paragraph([_ABOUT_HINTS], "quiet")
        yield Paragraph([], "hints", list(map(_hint, page.hints)))
        yield from _about_blanks([hint.text for hint in page.hints])
    else:
        yield Paragraph(["torch gives none for this break."])
    yield from (Heading(2, "Details"), Paragraph([], "details", list(_details(page))))
    if texts := page.only_stored:
        yield Aside("Text that only the registry has", list(map(Verbatim, texts)))


def elsewhere_blocks(gb_id: str, catalogue: Catalogue) -> Iterator[Block]:
    """Yield the page of an id that only other recorded releases have."""
    releases = catalogue.releases[gb_id]
    age = "A newer" if catalogue.evidence.is_later(releases[-1]) else "An older"
    yield Heading(1, f"{gb_id}: not in this release")
    yield callout(
        "quiet",
        f"This site describes {catalogue.label}, which does not have {gb_id}.",
        f"{age} release printed it: torch {', '.join(releases)}.",
        f"For its explanation and hints, run `regtool explain {gb_id} --torch {releases[-1]}`.",
    )
    if causes := catalogue.causes(gb_id):
        yield from (Heading(2, "Causes and fixes"), *cause_blocks(causes))


def hit_blocks(hits: Sequence[Hit], catalogue: Catalogue) -> Iterator[Block]:
    """Yield the list of the pages that a search found, each with the cause that matched."""
    lines = []
    for gb_id, cause, _ in hits[:MAX_MATCHES]:
        retired = "" if gb_id in catalogue.linked.live else " (retired)"
        lines.append(f"{gb_id}  {one_line(catalogue.entries[gb_id].current.gb_type)}{retired}")
        if cause:
            lines.append(f"        {one_line(cause)}")
    if hits:
        count = f"{len(hits)} breaks fit, the best first. Read one" if hits[1:] else "Read it"
        yield Verbatim("\n".join(lines))
        yield Paragraph([f"{count} with `regtool explain {hits[0].key}`."])


def recompile_blocks(kind: str, title: str, scenarios: Sequence[Cause]) -> Iterator[Block]:
    """Yield the page of one kind of recompile."""
    guide = Words("The guide says what a recompile is.", link="not-a-break#recompiles")
    yield Heading(1, f"Recompiles: {title[0].lower()}{title[1:]}")
    yield Paragraph([f"`regtool run` gives this cause the kind `{kind}`.", guide])
    yield from cause_blocks(scenarios)
