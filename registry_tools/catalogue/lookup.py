"""The answer to a message, an id or some words. site/assets/search.js takes the same steps."""

import io
import re
from typing import NamedTuple

from registry_tools.catalogue.guide import GUIDE, topics_for
from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.search import IGNORED, WORD, Hit, WordIndex
from registry_tools.messages.failures import ONLY_THE_END
from registry_tools.messages.identify import Identifier, identified
from registry_tools.messages.lines import plain
from registry_tools.messages.phrases import ANY_ERROR
from registry_tools.messages.sources import records_in
from registry_tools.support.errors import RegtoolError

# A short id counts only alone or in a link, since a GB200 is also a computer.
ID_AMID_WORDS = re.compile(r"(?:\bgb(?=[0-9]{4})|/gb)([0-9]{1,4})\b")
ID_ALONE = re.compile(r"^(?:gb ?)?([0-9]{1,4})$")


class Found(NamedTuple):
    hits: list[Hit]
    """The pages and topics that fit, best first."""
    functions: list[str]


def name_key(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())


def type_names(catalogue: Catalogue) -> dict[str, str]:
    """Return the id of each type, both as it is written and by its `name_key`."""
    present = {catalogue.entries[each].current.gb_type: each for each in catalogue.linked.live}
    names = [*catalogue.linked.registry.id_of_type.items(), *present.items()]
    return {key: gb_id for name, gb_id in names for key in (name_key(name), name) if key}


def read_paste(text: str, identifier: Identifier) -> tuple[list[str], list[str]]:
    """Return the ids that `triage` finds in a text, and the kinds of whatever else it finds."""
    ids, kinds = [], []
    records = records_in(io.BytesIO(text.encode(errors="replace")), "The text", identifier)
    for record, identity in identified(records, identifier):
        if identity.gb_id:
            ids.append(identity.gb_id)
        elif record.messages or record.kind == "logged-break":
            kinds.append("unidentified-break")
        else:
            kinds.append("cut-off" if record.detail == ONLY_THE_END else record.kind)
    if not (ids or kinds) and ANY_ERROR.search(plain(text)):
        return [], ["ordinary-error"]
    return list(dict.fromkeys(ids)), list(dict.fromkeys(kinds))


def _named_ids(text: str, catalogue: Catalogue) -> list[str]:
    if re.fullmatch(r"gb0\d{0,2}", text):
        return sorted(each for each in catalogue.entries if each.startswith(text.upper()))
    words = " ".join(word for word in WORD.findall(text) if word not in IGNORED)
    alone = ID_ALONE.findall(words) if re.search(r"gb|#|break|^\d+$", text) else []
    numbers = alone or ID_AMID_WORDS.findall(text) + ID_AMID_WORDS.findall("".join(text.split()))
    return list(dict.fromkeys(f"GB{int(number):04}" for number in numbers))


def _exact(text: str, catalogue: Catalogue) -> list[Hit]:
    names = type_names(catalogue)
    if named := names.get(text) or names.get(name_key(text)):
        return [Hit(named)]
    ids, kinds = read_paste(text, catalogue.identifier)
    topics = topics_for(kinds, text)
    if catalogue.limit_id in ids:
        topics.insert(0, "recompile-limit")
    if not (ids or topics):
        ids = _named_ids(text.lower(), catalogue)
    known = [each for each in ids if each in catalogue.entries]
    if unknown := [each for each in ids if each not in known]:
        # With a link from another release, the words may still be those of an entry.
        unlinked = re.sub("|".join(unknown), "", text, flags=re.I)
        known += [x for x in read_paste(unlinked, catalogue.identifier)[0] if x not in ids]
    if unknown and not known:
        remedy = "If another release printed it, name that one with --torch."
        if releases := catalogue.releases.get(unknown[0]):
            remedy = f"torch {releases[-1]} has it: add --torch {releases[-1]}."
        raise RegtoolError(f"{unknown[0]} is not in the registry of {catalogue.label}. {remedy}")
    return [*map(Hit, known), *(Hit(GUIDE + anchor) for anchor in topics)]


def look_up(text: str, catalogue: Catalogue, index: WordIndex | None = None) -> Found:
    """Return what a text means: a break's name, a message, an id, or else words and functions."""
    if hits := _exact(text.strip(), catalogue):
        return Found(hits, [])
    names = catalogue.functions.named(text)
    given = [each for each in catalogue.functions.ids_of(names) if each in catalogue.entries]
    by_words = {hit.key: hit for hit in (index or WordIndex(catalogue)).ranked(text)}
    # A bare word, such as `item`, may well be meant as a word.
    keys = [*given, *by_words] if "." in text else [*by_words, *given]
    if not (keys or names):
        raise RegtoolError(
            f"No graph break of {catalogue.label} fits {text[:80]!r}, and no swept function has "
            "that name. Try other words, or give torch's whole message. `regtool run -- COMMAND` "
            "finds a program's breaks, and `regtool docs serve` lists them all."
        )
    return Found([by_words.get(key, Hit(key)) for key in dict.fromkeys(keys)], names)
