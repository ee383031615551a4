"""Choosing, of an id's verified fixes, the one whose cause is most like the user's."""

import keyword
import math
import re
from collections import Counter
from functools import lru_cache

from pydantic import BaseModel, Field

from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.pages import Page
from registry_tools.messages.model import Record
from registry_tools.placeholders import pieces
from registry_tools.triage.places import origin_of

_COMMON_WORDS = {*map(str.lower, keyword.kwlist), "self", "torch", "tensor", "the", "forward"}
_NEAREST_FRAMES = 3
# More than a word that two scripts share by chance, and less than one in a title.
_HEAD_START = 7


class Advice(BaseModel):
    cause: str
    reproducer: str
    fix: str | None
    verified_on: str
    compiles_from: str | None = Field(description="From this release the reproducer has no break.")


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    """Names, and the parts of names such as `expert_mask`."""
    text = text[:5000].lower()
    found = {*re.findall(r"\w{3,}", text), *re.findall(r"[a-z]{3,}", text)} - _COMMON_WORDS
    return frozenset(word.removesuffix("s") for word in found)


def _clues(page: Page, record: Record) -> Counter[str]:
    """The words that set this break apart from others of its id, each with a weight."""
    message = record.messages[0]
    templates = page.explanations + page.contexts
    constant = " ".join(p.text for text in templates for p in pieces(text) if not p.is_placeholder)
    told = _words(f"{message.context or ''} {message.explanation or ''}") - _words(constant)
    # A line inside torch says less of the cause than the line that called it.
    frames = [frame for frame in record.frames if origin_of(frame.path) != "torch"]
    nearby = " ".join(f"{frame.function} {frame.code}" for frame in frames[-_NEAREST_FRAMES:])
    line = _words(frames[-1].code if frames else "")
    return Counter([*told, *_words(nearby), *line, *line])


def _offer(cause: Cause) -> Counter[str]:
    """The words of the title and of the lines that the fix changes count most."""
    lines = cause.script.code.split("\n")
    changed = " ".join(lines[number - 1] for number in cause.changed_lines[0])
    return Counter(
        [*_words(cause.script.code), *[*_words(changed), *_words(cause.script.title)] * 4]
    )


def advise(page: Page, record: Record) -> Advice | None:
    """Where nothing speaks for one cause, the page's first is taken."""
    seen = page.current_causes or [cause for cause in page.causes if cause.release]
    causes = [cause for cause in seen if cause.fix] or seen
    if not causes:
        return None
    clues, offers = _clues(page, record), list(map(_offer, causes))
    spread = Counter(word for offer in offers for word in offer)
    fits = [
        sum(
            clues[word] * weight * math.log(len(offers) / spread[word])
            for word, weight in offer.items()
        )
        for offer in offers
    ]
    fits[0] += _HEAD_START
    best = causes[fits.index(max(fits))]
    return Advice(
        cause=best.script.title,
        reproducer=best.script.name,
        fix=best.fix.title if best.fix else None,
        verified_on=str(best.release),
        compiles_from=best.compiles_from,
    )
