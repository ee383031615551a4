"""Telling a renamed break from a new one. Taking over an id changes what its link means."""

import difflib
import re
from collections.abc import Sequence

from registry_tools.callsites.model import CallSite
from registry_tools.lint.base import Base
from registry_tools.placeholders import pieces
from registry_tools.registry.comparison import Comparison, compare, normal
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Entry

SIMILAR = 0.6
_VERY_SIMILAR = 0.75

# Words that could explain any break.
_EMPTY_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an the this that these it is are was be been not no does do doesn t can cannot could of
        in on to for by with yet currently here now support supported supports unsupported allowed
        implemented dynamo torch compile compiled trace traced tracing know how graph break error
        operation feature case call attempted encountered found failed something went wrong""",
    )
)


def likeness(first: str, second: str) -> float:
    return difflib.SequenceMatcher(None, first[:1000], second[:1000], autojunk=False).ratio()


def _is_particular(template: str) -> bool:
    prose = " ".join(piece.text for piece in pieces(template) if not piece.is_placeholder)
    return len(set(re.findall(r"\w+", prose.lower())) - _EMPTY_WORDS) >= 2


def _evidence(entry: Entry, found: Comparison, *, same_function: bool, is_shared: bool) -> float:
    """0 where the two may be different breaks."""
    stored = entry.current
    similar_type = likeness(stored.gb_type, found.site.gb_type)
    if same_function and (not found.drifted or similar_type >= SIMILAR):
        return 10 - len(found.drifted) + similar_type
    explanation = found.explanation == "same" and _is_particular(stored.explanation)
    context = found.context == "same" and _is_particular(stored.context)
    signs = [explanation and not is_shared, context, similar_type >= SIMILAR, not found.drifted]
    return sum(signs) + similar_type if any(signs[:2]) and sum(signs) >= 2 else 0


def infer_renames(sites: Sequence[CallSite], linked: LinkedRegistry, base: Base) -> dict[str, str]:
    """For each new type, the id that lost its call site to it."""
    entries = linked.registry.entries
    retired = [entry for gb_id, entry in entries.items() if gb_id not in linked.live]
    in_use = {normal(entries[gb_id].current.explanation) for gb_id in linked.live}
    pairs = []
    for site in sites:
        compared = ((entry, compare(entry.current, site)) for entry in retired)
        alike = [(entry, found) for entry, found in compared if found.explanation != "drift"]
        beside = base.types_beside(site, linked.scan) if alike else set()
        for entry, found in alike:
            score = _evidence(
                entry,
                found,
                same_function=not beside.isdisjoint(entry.types),
                is_shared=normal(entry.current.explanation) in in_use,
            )
            if score:
                pairs.append((-score, site.gb_type, entry.gb_id))
    chosen: dict[str, str] = {}
    for _, name, gb_id in sorted(pairs):
        if name not in chosen and gb_id not in chosen.values():
            chosen[name] = gb_id
    return chosen


def possible_renames(site: CallSite, linked: LinkedRegistry, base: Base) -> list[str]:
    """The retired ids that a new type may be, though too little shows it."""
    beside = base.types_beside(site, linked.scan)
    is_known = bool(base.sites_in(site.path, linked.scan, base.revision))

    def may_be(entry: Entry) -> bool:
        if is_known:
            return not beside.isdisjoint(entry.types)
        return likeness(entry.current.gb_type, site.gb_type) >= _VERY_SIMILAR

    retired = (x for x in linked.registry.entries.values() if x.gb_id not in linked.live)
    return [entry.gb_id for entry in retired if may_be(entry)]
