"""Telling a renamed break from a new one. Taking over an id changes what its link means."""

import re
from collections.abc import Sequence

from registry_tools.callsites.model import CallSite
from registry_tools.callsites.placeholders import pieces
from registry_tools.lint.base import Base
from registry_tools.lint.mending.edits import matcher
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
    return matcher(first[:1000], second[:1000]).ratio()


def _is_particular(template: str) -> bool:
    prose = " ".join(piece.text for piece in pieces(template) if not piece.is_placeholder)
    return len(set(re.findall(r"\w+", prose.lower())) - _EMPTY_WORDS) >= 2


def _evidence(entry: Entry, found: Comparison, *, same_function: bool, is_shared: bool) -> float:
    """Return how sure it is that the call is the entry's break: 0 where it may be another."""
    stored = entry.current
    similar_type = likeness(stored.gb_type, found.site.gb_type)
    if same_function and (not found.drifted or similar_type >= SIMILAR):
        return 10 - len(found.drifted) + similar_type
    explanation = found.explanation == "same" and _is_particular(stored.explanation)
    context = found.context == "same" and _is_particular(stored.context)
    signs = [explanation and not is_shared, context, similar_type >= SIMILAR, not found.drifted]
    return sum(signs) + similar_type if any(signs[:2]) and sum(signs) >= 2 else 0


def infer_renames(sites: Sequence[CallSite], linked: LinkedRegistry, base: Base) -> dict[str, str]:
    """Return, for each new type, the id that lost its call site to it."""
    entries = linked.registry.entries
    retired = [entry for gb_id, entry in entries.items() if gb_id not in linked.live]
    in_use = {normal(entries[gb_id].current.explanation) for gb_id in linked.live}
    pairs = []
    for site in sites:
        compared = ((entry, compare(entry.current, site)) for entry in retired)
        alike = [(entry, found) for entry, found in compared if found.explanation != "drift"]
        beside = base.types_beside(site)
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


def possible_renames(
    sites: Sequence[CallSite], linked: LinkedRegistry, base: Base
) -> list[tuple[str, str]]:
    """Return each published id that has just lost its last call site, with each of these new types.

    Where git cannot tell what was lost, those are the retired ids of a very similar type.
    """

    def may_be(entry: Entry, site: CallSite) -> bool:
        if base.fork:
            return entry.gb_id in base.fork.linked.live
        return likeness(entry.current.gb_type, site.gb_type) >= _VERY_SIMILAR

    retired = [
        entry
        for entry in linked.registry.entries.values()
        if entry.gb_id not in linked.live and base.drafts(entry) < len(entry.revisions)
    ]
    return [(x.gb_id, site.gb_type) for site in sites for x in retired if may_be(x, site)]
