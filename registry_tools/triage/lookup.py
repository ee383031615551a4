"""Finding the graph break that a user means."""

import io
import re

from registry_tools.catalogue.pages import Catalogue
from registry_tools.errors import RegtoolError
from registry_tools.messages.sources import records_in
from registry_tools.placeholders import squash
from registry_tools.registry.models import parse_id


def look_up(query: str, catalogue: Catalogue) -> list[str]:
    """The ids that fit, best first: by id or link, by name, by a pasted message, or by words."""
    label = catalogue.label
    ids = _exact(query, catalogue)
    if ids and ids[0] not in catalogue.entries:
        raise RegtoolError(
            f"{ids[0]} is not in the registry of {label}. If another release printed it, "
            "name that one with --torch."
        )
    ids = [gb_id for gb_id in ids if gb_id in catalogue.entries] or _search(query, catalogue)
    if not ids:
        raise RegtoolError(
            f"No graph break of {label} fits {query[:80]!r}. Try fewer words, or its id."
        )
    return ids


def _exact(query: str, catalogue: Catalogue) -> list[str]:
    if gb_id := parse_id(query):
        return [gb_id]
    id_of_type = catalogue.linked.registry.id_of_type
    if query in id_of_type:
        return [id_of_type[query]]
    names = {squash(name).lower(): gb_id for name, gb_id in id_of_type.items()}
    if named := names.get(squash(query).lower()):
        return [named]
    stream = io.BytesIO(query.encode(errors="replace"))
    records = records_in(stream, "The text", catalogue.identifier)
    found = (
        catalogue.identifier.identify(each.messages[0]).gb_id for each in records if each.messages
    )
    return list(dict.fromkeys(filter(None, found)))


def _search(query: str, catalogue: Catalogue) -> list[str]:
    words = re.findall(r"\w+", query.lower())[:50]
    scores = {}
    for gb_id, entry in catalogue.entries.items():
        scripts = [case.script for case in catalogue.cases.get(gb_id, ())]
        weighted = [
            (4, " ".join(entry.types).lower()),
            (3, " ".join(script.title for script in scripts).lower()),
            (1, " ".join(catalogue.explanations(gb_id) + [s.account for s in scripts]).lower()),
        ]
        hits = [sum(weight for weight, text in weighted if word in text) for word in words]
        if hits and all(hits):
            # Breaks with more causes on file are the ones that more people meet.
            scores[gb_id] = (gb_id in catalogue.linked.live, sum(hits) + min(len(scripts), 4))
    return sorted(scores, key=lambda gb_id: scores[gb_id], reverse=True)
