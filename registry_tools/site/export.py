"""Writing examples into a checkout of PyTorch's own site, beside what people wrote there."""

import re
from collections.abc import Iterable
from pathlib import Path

from registry_tools.cache import digest
from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.pages import ABOUT_BACKEND, Catalogue
from registry_tools.errors import RegtoolError
from registry_tools.explain.plain import cause_parts
from registry_tools.files import read_bytes
from registry_tools.placeholders import squash
from registry_tools.terminal import plural
from registry_tools.writing import write_together

_MAX_CAUSES = 3
# The site's generator keeps what stands between these two comments.
_SECTION = re.compile(
    r"<!-- ADDITIONAL INFORMATION START.*?-->(.*?)(?=<!-- ADDITIONAL INFORMATION END -->)", re.S
)
_OURS = re.compile(
    r"<!-- regtool start (\w+)[^>]*-->\r?\n(.*?)<!-- regtool end -->(?:\r?\n){0,2}", re.S
)
# Either would end our part early: the first for Jekyll, and the others for the next reader.
_ENDINGS = re.compile(r"endraw|ADDITIONAL INFORMATION|regtool (?:start|end)")


def _checksum(body: str) -> str:
    return digest(squash(body))[:12]


def _cause_text(cause: Cause) -> str | None:
    if not (cause.fix and cause.exactness):
        return None
    text = "\n\n".join(filter(None, cause_parts(cause, "the break")))
    return None if _ENDINGS.search(text) else text


def _block(causes: Iterable[Cause]) -> str:
    if not (texts := [*filter(None, map(_cause_text, causes))][:_MAX_CAUSES]):
        return ""
    if any('backend="eager"' in each for each in texts):
        texts.append(ABOUT_BACKEND)
    # Liquid would read `{{` even in a block of code.
    body = "\n\n".join(["{% raw %}", *texts, "{% endraw %}"]) + "\n"
    opening = (
        f"<!-- regtool start {_checksum(body)}: if you edit this part, it is no longer updated -->"
    )
    return f"{opening}\n{body}<!-- regtool end -->\n\n"


def _with_block(page: str, block: str) -> tuple[str, str]:
    """The page, and what became of it."""
    if not (section := _SECTION.search(page)):
        return page, "have no place for additional information"
    newline, theirs = "\r\n" if re.match(r"[^\r\n]*\r\n", page) else "\n", section[1]
    block = block.replace("\n", newline)
    if ours := _OURS.search(theirs):
        new = theirs[: ours.start()] + block + theirs[ours.end() :]
    else:
        gap = newline * (2 - theirs[len(theirs.rstrip()) :].count("\n"))
        new = theirs + gap + block if block else theirs
    if _checksum(ours[2]) != ours[1] if ours else "<!-- regtool " in theirs:
        return page, "were edited by hand in regtool's part, and are left alone"
    if new == theirs:
        return page, "are up to date" if block else "have no verified fix"
    return page[: section.start(1)] + new + page[section.end(1) :], "were written"


def export_into(checkout: Path, catalogue: Catalogue) -> list[str]:
    """Changes all pages or none, and tells what became of them."""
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
            new, fate = _with_block(page, _block(catalogue.causes(gb_id)))
            if new != page:
                changes[path] = before, new.encode(errors="surrogateescape")
        fates.setdefault(fate, []).append(gb_id)
    write_together(changes)
    return [
        f"{len(ids):>5}  {fate}" + f": {', '.join(ids)}" * ("alone" in fate or "place" in fate)
        for fate, ids in fates.items()
    ] + [f"{plural(len(paths), 'page')} in all."]
