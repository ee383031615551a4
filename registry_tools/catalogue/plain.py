"""A break's page as plain Markdown, for programs and for people who read the source of a page."""

from collections.abc import Iterator

from registry_tools.callsites.placeholders import readable
from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.pages import ABOUT_BACKEND, ABOUT_FIX, Catalogue, Page
from registry_tools.corpus.scripts import Script
from registry_tools.support.markdown import fenced, prose
from registry_tools.support.patches import unified_diff

_STATES = {"exact": "exact", "changes": "changes behaviour", "example-only": "not shown exact"}


def _template(text: str) -> str:
    return prose("".join(f"⟨{each}⟩" if is_word else each for each, is_word in readable(text)))


def _title(text: str) -> str:
    return prose(text.rstrip("."))


def _table(causes: list[Cause]) -> str:
    rows = [("#", "Cause", "Fix", "The fix is"), ("--:", "---", "---", "---")]
    for number, cause in enumerate(causes, 1):
        fix = _title(cause.fix.title) if cause.fix else "None is verified"
        state = _STATES[cause.exactness.state] if cause.exactness else ""
        cells = (each.replace("|", "\\|") for each in (_title(cause.script.title), fix))
        rows.append((str(number), next(cells), next(cells), state))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _fix_diff(script: Script, fix: Script) -> str:
    before, after = (each.code.rstrip() + "\n" for each in (script, fix))
    return fenced(unified_diff(script.path.name, before, after), "diff")


def cause_parts(
    cause: Cause, gb_id: str | None, number: str = "", *, as_diff: bool = False
) -> Iterator[str]:
    """Its paragraphs. With no id it is a scenario."""
    yield f"### {number}{_title(cause.script.title)}"
    yield from map(prose, cause.script.account.split("\n\n"))
    line = f", at line {cause.line}" if cause.line else ""
    what = f"gives {gb_id}" if gb_id else "was run"
    claim = (
        f"This {what} on torch {cause.where}{line}" + ", and fails in eager too" * cause.is_mistake
    )
    yield f"{claim}:" if cause.release else "This has not been run as it stands:"
    yield fenced(cause.script.code, "python")
    if cause.fix and cause.exactness:
        yield f"**Fix, verified on torch {cause.fixed_where}:** {prose(cause.fix.title)}"
        yield from map(prose, cause.fix.account.split("\n\n"))
        yield _fix_diff(cause.script, cause.fix) if as_diff else fenced(cause.fix.code, "python")
        yield f"**{cause.exactness.label}** {prose(cause.exactness.words)}"


def _about_releases(cause: Cause) -> Iterator[str]:
    if remedy := cause.script.declared.mended_by:
        yield f"`{cause.script.declared.fix_command}` can try to mend this, with {prose(remedy)}."
    if cause.upgrade:
        yield f"**Upgrading fixes this.** {prose(cause.upgrade)}"
    spans = (" ".join([f"{x.label}:", x.ending.words, *x.ending.ids]) for x in cause.spans)
    if results := "; ".join(spans):
        yield prose(f"The first script on torch {results}.")


def _hints(page: Page) -> Iterator[str]:
    numbers = {cause.script.name: number for number, cause in enumerate(page.causes, 1)}
    for hint in page.hints:
        yield "- " + "In some cases: " * hint.conditional + _template(hint.text)
        for check in hint.checks:
            tried = (f"{numbers[cause.script.name]} {state}" for cause, state in check.examples)
            by_cause = f" By cause: {', '.join(tried)}." * bool(check.examples)
            yield f"    - {prose(check.text)}{by_cause}"


def _parts(page: Page, catalogue: Catalogue) -> Iterator[str]:
    yield f"# {page.gb_id}: {prose(page.gb_type)}"
    yield _table(page.causes) if page.causes else ""
    label = prose(catalogue.label)
    yield f"As of {label}." if page.is_live else f"**Retired.** {label} no longer raises it."
    yield from map(_template, page.explanations)
    yield f"**{page.blame.title}.** {prose(page.blame.reason)}"
    texts = [page.remedy, page.why_no_example, *page.additional_info]
    yield from (prose(each) for each in texts if each)
    yield page.note or ""
    if page.causes:
        yield from ("## Causes and fixes", ABOUT_BACKEND * page.uses_eager_backend)
        yield ABOUT_FIX * any(each.script.declared.mended_by is not None for each in page.causes)
    for number, cause in enumerate(page.causes, 1):
        yield from (*cause_parts(cause, page.gb_id, f"{number}. "), *_about_releases(cause))
    if giving := catalogue.functions.giving(page.gb_id):
        yield from ("## Functions that give it", prose(catalogue.functions.about_giving))
        yield "\n".join(f"- `{x.function}`: {x.ids[page.gb_id]} of {x.valid}" for x in giving)
    yield from ("## When to leave it", prose(page.when_to_leave))
    yield from ("## torch's hints", "\n".join(_hints(page)) or "torch gives none for this break.")
    places = [(prose(f"torch/{x.path}:{x.line}"), catalogue.source_url(x)) for x in page.sites]
    details = {
        "Releases": page.raised_by,
        "Former names": [*map(prose, page.former_types)],
        "Call site": [f"[{place}]({url})" if url else place for place, url in places],
        "Related": [entry.gb_id for entry in catalogue.related(page.gb_id)],
    }
    if rows := [f"- {name}: {'; '.join(each)}" for name, each in details.items() if each]:
        yield from ("## Details", "\n".join(rows))


def page_markdown(page: Page, catalogue: Catalogue) -> str:
    return "\n\n".join(filter(None, _parts(page, catalogue))) + "\n"
