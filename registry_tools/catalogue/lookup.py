"""Finding the graph break that a user means."""

import io
import re
from typing import NamedTuple

from registry_tools.callsites.placeholders import squash
from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.search import Hit, build_index, search
from registry_tools.messages.sources import records_in
from registry_tools.registry.models import parse_id
from registry_tools.support.errors import RegtoolError


class Found(NamedTuple):
    hits: list[Hit]
    """The pages that fit, best first."""
    functions: list[str]


def look_up(query: str, catalogue: Catalogue) -> Found:
    """It tries an id or link, a name and a pasted message, and then words and functions."""
    label = catalogue.label
    ids = _exact(query, catalogue)
    if ids and ids[0] not in catalogue.entries:  # its words may still be those of an entry
        without_link = re.sub(r"(?i)\S*/gb/gb\d{4}\S*", "", query)
        ids = (without_link != query and _exact(without_link, catalogue)) or ids
    if ids and ids[0] not in catalogue.entries:
        releases = catalogue.releases.get(ids[0])
        remedy = (
            f"torch {releases[-1]} has it: add --torch {releases[-1]}."
            if releases
            else "If another release printed it, name that one with --torch."
        )
        raise RegtoolError(f"{ids[0]} is not in the registry of {label}. {remedy}")
    if hits := [Hit(gb_id) for gb_id in ids if gb_id in catalogue.entries]:
        return Found(hits, [])
    names = catalogue.functions.named(query)
    given = catalogue.functions.ids_of(names)
    by_words = {hit.gb_id: hit for hit in search(query, build_index(catalogue))}
    # A bare word, such as `item`, may well be meant as a word.
    ids = [*given, *by_words] if "." in query else [*by_words, *given]
    hits = [by_words.get(x, Hit(x)) for x in dict.fromkeys(ids) if x in catalogue.entries]
    if not (hits or names):
        raise RegtoolError(
            f"No graph break of {label} fits {query[:80]!r}, and no swept function has that name. "
            "Try fewer words, or the break's id."
        )
    return Found(hits, names)


def _exact(query: str, catalogue: Catalogue) -> list[str]:
    if start := re.fullmatch(r"(?i)gb(0\d{0,2})", query.strip()):
        return sorted(each for each in catalogue.entries if each.startswith(f"GB{start[1]}"))
    if gb_id := parse_id(re.sub(r"(?i)^\s*gb\s+", "GB", query)):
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
