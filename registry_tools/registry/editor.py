"""Changing a registry's text in a few places, and leaving every other byte as it was."""

import hashlib
import json
import re

from registry_tools.registry.reader import Entry, Registry, parse_registry
from registry_tools.registry.spans import descend
from registry_tools.support.errors import RegtoolError

# The ids below were given out in order, and some of them were removed since.
_NEW_IDS = range(1000, 10000)

Fields = dict[str, object]


class Editor:
    def __init__(self, registry: Registry, reserved_ids: set[str]) -> None:
        self._text = registry.text
        self._entries = list(registry.entries.values())
        self._taken = reserved_ids | registry.entries.keys()
        self._newline = "\r\n" if "\r\n" in self._text else "\n"
        self._indent = self._margin(self._entries[0].span.start) if self._entries else "  "
        self._splices: list[tuple[int, int, str]] = []
        self._first_entries: list[str] = []

    def _margin(self, offset: int) -> str | None:
        """Return the indentation before the offset, or None where it does not start a line."""
        found = re.search(r"\n([ \t]*)\Z", self._text[max(offset - 100, 0) : offset])
        return found[1] if found else None

    def _dump(self, value: object, margin: str | None) -> str:
        text = json.dumps(
            value, indent=None if margin is None else self._indent, ensure_ascii=False
        )
        # A lone surrogate cannot be written as UTF-8, but its escape is valid JSON.
        text = text.encode(errors="backslashreplace").decode()
        return text.replace("\n", self._newline + (margin or ""))

    def _separator(self, margin: str | None) -> str:
        return ", " if margin is None else "," + self._newline + margin

    def revise(self, entry: Entry, changes: Fields, *, in_place: bool) -> None:
        """Change the current revision, or put a changed copy of it in front."""
        current = descend(self._text, entry.span, 0)
        margin = self._margin(current.start)
        revised = self._dump(current.value | changes, margin)
        if in_place:
            self._splices.append((current.start, current.end, revised))
        else:
            self._splices.append((current.start, current.start, revised + self._separator(margin)))

    def replace_drafts(self, entry: Entry, count: int, changes: Fields | None) -> None:
        """Replace the first `count` revisions by one changed copy of the first, or by none."""
        first, last = (descend(self._text, entry.span, n) for n in (0, count - 1))
        if changes is None:
            end = descend(self._text, entry.span, count).start
            self._splices.append((first.start, end, ""))
        else:
            revised = self._dump(first.value | changes, self._margin(first.start))
            self._splices.append((first.start, last.end, revised))

    def add(self, revision: Fields) -> str:
        """Add an entry, and return its id.

        Id and position are spread out, so that two branches rarely conflict, but come from the
        type, so that two runs agree.
        """
        name = str(revision["Gb_type"]).encode(errors="surrogatepass")
        seed, place = divmod(int.from_bytes(hashlib.sha256(name).digest(), "big"), 2**128)
        numbers = (_NEW_IDS[(seed + step) % len(_NEW_IDS)] for step in range(len(_NEW_IDS)))
        gb_id = next(
            (f"GB{number}" for number in numbers if f"GB{number}" not in self._taken), None
        )
        if gb_id is None:
            raise RegtoolError(
                "Every id from GB1000 to GB9999 is taken. Give the entry one by hand."
            )
        self._insert(gb_id, [revision], place)
        return gb_id

    def restore(self, entry: Entry) -> None:
        self._insert(entry.gb_id, entry.span.value, int(entry.gb_id[2:]))

    def _insert(self, gb_id: str, revisions: list[Fields], place: int) -> None:
        self._taken.add(gb_id)
        member = f'"{gb_id}": {self._dump(revisions, self._indent)}'
        if self._entries:
            start = self._entries[place % len(self._entries)].span.start
            self._splices.append((start, start, member + self._separator(self._indent)))
        else:
            self._first_entries.append(member)

    def result(self) -> str:
        if self._first_entries:
            members = self._separator(self._indent).join(self._first_entries)
            return self._newline.join(["{", f"{self._indent}{members}", "}", ""])
        parts, done = [], 0
        for start, end, text in sorted(self._splices):
            parts += [self._text[done:start], text]
            done = end
        return "".join([*parts, self._text[done:]])


def without_entry(registry: Registry, gb_id: str) -> Registry:
    spans = [entry.span for entry in registry.entries.values()]
    index, text = list(registry.entries).index(gb_id), registry.text
    if index + 1 < len(spans):
        start, end = spans[index].start, spans[index + 1].start
    elif index:
        start, end = spans[index - 1].end, spans[index].end
    else:
        start, end = text.index("{") + 1, text.rindex("}")
    return parse_registry((text[:start] + text[end:]).encode(), registry.path)
