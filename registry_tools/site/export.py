"""Writing examples into a checkout of PyTorch's own site, beside what people wrote there."""

import re
from collections.abc import Sequence
from pathlib import Path

from registry_tools.callsites.placeholders import squash
from registry_tools.catalogue.blocks import Block, Heading, Listing, Note, Paragraph
from registry_tools.catalogue.cause_text import ABOUT_BACKEND, script_blocks
from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.plain import as_markdown
from registry_tools.support.cache import digest
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_bytes
from registry_tools.support.markdown import fenced
from registry_tools.support.patches import unified_diff
from registry_tools.support.terminal import plural
from registry_tools.support.writing import write_together

_MAX_CAUSES = 4
_TORCH_NAME = re.compile(r"\btorch(?:\.\w+)+")
# The site's generator keeps what stands between these two comments.
_SECTION = re.compile(
    r"<!-- ADDITIONAL INFORMATION START.*?-->(.*?)(?=<!-- ADDITIONAL INFORMATION END -->)", re.S
)
_OURS = re.compile(r"<!-- regtool start (\w+)[^>]*-->\r?\n(.*?)<!-- regtool end -->", re.S)
# Either would end our part early: the first for Jekyll, and the others for the next reader.
_ENDINGS = re.compile(r"endraw|ADDITIONAL INFORMATION|regtool (?:start|end)")


def _checksum(body: str) -> str:
    return digest(squash(body))[:12]


def _lesson(cause: Cause) -> set[str]:
    """Return the names of torch's that the fix brings in, such as `torch.cond`."""
    before, after = (
        set(_TORCH_NAME.findall(each.code)) for each in (cause.script, cause.fix or cause.script)
    )
    return after - before - {"torch.compile"}


def most_instructive(causes: Sequence[Cause]) -> list[Cause]:
    """Return the leading cause, fixes that each show more of torch, and the commonest cause."""
    ranked = sorted(causes, key=lambda x: (not x.script.declared.first, -len(x.seen_in)))
    chosen = ranked[:1]
    commonest = sorted(ranked, key=lambda each: -len(each.seen_in))[:1]
    for cause in ranked:
        places = _MAX_CAUSES - sum(each not in chosen for each in commonest)
        is_new = _lesson(cause).difference(*map(_lesson, chosen))
        if is_new and not cause.script.declared.contrived and len(chosen) < places:
            chosen.append(cause)
    for cause in (*commonest, *ranked):
        if cause not in chosen:
            chosen.append(cause)
    return chosen[:_MAX_CAUSES]


def _cause_text(cause: Cause) -> str:
    """Return the example as a page has it, but with its fix as a diff."""
    blocks: list[Block] = [Heading(3, cause.title)]
    for block in script_blocks(cause):
        if isinstance(block, Listing) and block.is_fix:
            diff = unified_diff(cause.script.path.name, cause.script.code, block.script.code)
            blocks += Paragraph([f"{block.caption}:"]), Note(fenced(diff, "diff"))
        else:
            blocks.append(block)
    return as_markdown(blocks).rstrip()


def _body(causes: Sequence[Cause]) -> str:
    usable = [x for x in causes if x.fix and x.exactness and not _ENDINGS.search(_cause_text(x))]
    if not (texts := [*map(_cause_text, most_instructive(usable))]):
        return ""
    if any('backend="eager"' in each for each in texts):
        texts.append(ABOUT_BACKEND)
    # Liquid would read `{{` even in a block of code.
    return "\n\n".join(["{% raw %}", *texts, "{% endraw %}"]) + "\n"


def _with_body(page: str, body: str) -> tuple[str, str]:
    """Return the page with this as regtool's part, and words for what became of it."""
    if not (section := _SECTION.search(page)):
        return page, "have no place for additional information"
    ours = _OURS.search(theirs := section[1])
    if _checksum(ours[2]) != ours[1] if ours else "<!-- regtool " in theirs:
        return page, "were edited by hand in regtool's part, and are left alone"
    # The space around our part is the generator's to decide, so it is no reason to write.
    if (ours[2] if ours else "").splitlines() == body.splitlines():
        return page, "are up to date" if body else "have no verified fix"
    newline = "\r\n" if re.match(r"[^\r\n]*\r\n", page) else "\n"
    opening = (
        f"<!-- regtool start {_checksum(body)}: if you edit this part, it is no longer updated -->"
    )
    block = f"{opening}\n{body}<!-- regtool end -->".replace("\n", newline) if body else ""
    before, after = (theirs[: ours.start()], theirs[ours.end() :]) if ours else (theirs, "")
    parts = (each.strip("\r\n") for each in (before, block, after) if each.strip())
    # The generator strips blank lines at the end, so there are none.
    new = (newline + (newline * 2).join(parts)).rstrip() + newline
    return page[: section.start(1)] + new + page[section.end(1) :], "were written"


def export_into(checkout: Path, catalogue: Catalogue) -> list[str]:
    """Change all pages or none, and return the lines that tell what became of them."""
    paths = sorted((checkout / "docs" / "gb").glob("gb[0-9][0-9][0-9][0-9].md"))
    if not paths:
        raise RegtoolError(
            f"--into {checkout}: it has no page such as docs/gb/gb0170.md. "
            "Name a checkout of compile-graph-break-site."
        )
    changes, fates = {}, dict[str, list[str]]()
    for path in paths:
        gb_id, fate = path.stem.upper(), "lead out of the checkout, and are left alone"
        if path.resolve().is_relative_to(checkout.resolve()):
            page = (before := read_bytes(path)).decode(errors="surrogateescape")
            new, fate = _with_body(page, _body(catalogue.causes(gb_id)))
            if new != page:
                changes[path] = before, new.encode(errors="surrogateescape")
        fates.setdefault(fate, []).append(gb_id)
    write_together(changes)
    lines = []
    for fate, ids in fates.items():
        named = f": {', '.join(ids)}" if "alone" in fate or "place" in fate else ""
        lines.append(f"{len(ids):>5}  {fate}{named}")
    return [*lines, f"{plural(len(paths), 'page')} in all."]
