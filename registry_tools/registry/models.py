"""What a registry holds."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from registry_tools.callsites.placeholders import squash

ID_PATTERN = re.compile(r"GB[0-9]{4}")

USER_ERROR = "USER_ERROR"


class Revision(NamedTuple):
    """The text of a graph break at one point in its history."""

    gb_type: str
    context: str
    explanation: str
    hints: list[str]
    additional_info: list[str]


def revisions_in(entry: object) -> list[Revision] | None:
    """Return an entry's revisions, or None unless `schema.History` accepts it.

    Importing that would double the time of a lint.
    """
    revisions = []
    for fields in entry if isinstance(entry, list) else ():
        if not isinstance(fields, dict):
            return None
        rest = dict(fields)
        texts = [rest.pop(name, None) for name in ("Gb_type", "Context", "Explanation")]
        lists = [rest.pop("Hints", None), rest.pop("Additional_Info", [])]
        if rest or not texts[0] or {*map(type, lists)} != {list}:
            return None
        if {*map(type, (*texts, *lists[0], *lists[1]))} != {str}:
            return None
        revisions.append(Revision(*texts, *lists))
    return revisions or None


class Hint(NamedTuple):
    """One hint, with the name of the shared list that it comes from, such as USER_ERROR."""

    text: str
    hint_class: str | None


def classify_hints(texts: Iterable[str], classes: Mapping[str, Sequence[str]]) -> list[Hint]:
    """Return each hint with its class, by the wording of one torch's `graph_break_hints.py`."""
    names = {squash(text): name for name, wordings in classes.items() for text in wordings}
    return [Hint(text=text, hint_class=names.get(squash(text))) for text in texts]


def parse_id(text: str) -> str | None:
    """Return `GB0170` for that text, for `gb170`, for `170` and for the URL of its page."""
    found = re.fullmatch(
        r"(?:\S*/(?=gb))?(?:gb-?)?([0-9]{1,4})(?:\.html?|\.md)?/?(?:[#?]\S*)?", text.strip().lower()
    )
    return f"GB{int(found[1]):04}" if found else None
