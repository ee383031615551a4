"""Choosing, of an id's verified fixes, the one whose cause is most like the user's."""

import math
import re
from collections import Counter
from functools import lru_cache

from pydantic import BaseModel, Field

from registry_tools.catalogue.pages import Catalogue, Page
from registry_tools.messages.model import Frame, Message
from registry_tools.templates import pieces


class Advice(BaseModel):
    cause: str
    reproducer: str
    fix: str | None
    verified_on: str
    compiles_from: str | None = Field(description="From this release the reproducer has no break.")


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z_][a-z0-9_]+", text.lower()))


def advise(
    page: Page, message: Message, place: Frame | None, catalogue: Catalogue
) -> Advice | None:
    current = catalogue.evidence.current
    seen = [cause for cause in page.causes if cause.release]
    seen = [cause for cause in seen if current and cause.release == current.release] or seen
    causes = [cause for cause in seen if cause.fix] or seen
    if not causes:
        return None
    # What the template says is the same for every cause; the rest is the user's own.
    fixed = " ".join(
        p.text
        for text in page.explanations + page.contexts
        for p in pieces(text)
        if not p.is_placeholder
    )
    told = _words(f"{message.context or ''} {message.explanation or ''}"[:5000]) - _words(fixed)
    clues = told | _words(place.code if place else "")
    offers = [_words(cause.script.code) | _words(cause.script.title) for cause in causes]
    spread = Counter(word for offer in offers for word in offer)

    def fit(index: int) -> float:
        lines = causes[index].script.code.split("\n")
        breaking = _words(" ".join(lines[n - 1] for n in causes[index].changed_lines[0]))
        shared = clues & offers[index]
        return sum(
            math.log(len(causes) / spread[word]) * (1 + 2 * (word in breaking)) for word in shared
        )

    best = causes[max(range(len(causes)), key=fit)]
    return Advice(
        cause=best.script.title,
        reproducer=best.script.name,
        fix=best.fix.title if best.fix else None,
        verified_on=str(best.release),
        compiles_from=best.compiles_from,
    )
