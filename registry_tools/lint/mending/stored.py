"""Making a mend's change in the registry, and no other.

Fragments and stored code stay, so PyTorch's own linter still finds what it extracts.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from registry_tools.callsites.placeholders import squash
from registry_tools.lint.base import Base
from registry_tools.lint.mending.edits import carried, matcher
from registry_tools.lint.mending.patching import MendedSite
from registry_tools.registry.comparison import compare, normal, stored_form, text_state
from registry_tools.registry.editor import Editor, Fields
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.models import Revision
from registry_tools.registry.reader import parse_registry

_CUT = "\0"


@dataclass
class Stored:
    """The registry once it has the mends' changes, and what was done to it."""

    linked: LinkedRegistry
    actions: list[str] = field(default_factory=list)
    revised: set[str] = field(default_factory=set)
    """The ids that got a new revision."""


def store_changes(linked: LinkedRegistry, base: Base, changes: Iterable[MendedSite]) -> Stored:
    registry, result = linked.registry, Stored(linked)
    editor = Editor(registry, set())
    for gb_id, change in {registry.id_of_type.get(x.was.gb_type): x for x in changes}.items():
        if gb_id is None:
            continue
        entry = registry.entries[gb_id]
        revision = _mended(entry.current, change)
        was, now = change.was.gb_type, change.now.gb_type
        is_free = registry.id_of_type.get(now, gb_id) == gb_id
        if is_free and was == revision.gb_type and was not in linked.scan.sites_by_type:
            revision = revision._replace(gb_type=now)
        names = ("Gb_type", "Context", "Explanation", "Hints")
        pairs = zip(names, entry.current, revision, strict=False)
        fields: Fields = {name: new for name, old, new in pairs if old != new}
        if not fields:
            continue
        # The link of a published type lasts only as long as a revision has that type.
        is_slip = "Gb_type" not in fields and not change.changes_meaning
        in_place = is_slip or base.drafts(entry) > 0
        editor.revise(entry, fields, in_place=in_place)
        if not in_place:
            result.revised.add(gb_id)
        how = "mended in place" if in_place else "new revision"
        result.actions.append(f"{gb_id}: {how} ({', '.join(sorted(fields))})")
    if result.actions:
        result.linked = replace(
            linked, registry=parse_registry(editor.result().encode(), registry.path)
        )
    return result


def _mended(stored: Revision, change: MendedSite) -> Revision:
    was, now = change.was, change.now
    if was.malformed:  # its text was not to be stored, so the entry is not a copy of it
        return stored
    old, new = ([hint.text for hint in site.hints] for site in (was, now))
    hints = stored.hints
    if change.loses_repeat:
        again = {place for run in _runs(hints, old * 2)[len(old) :] for place in run}
        hints = [hint for place, hint in enumerate(hints) if place not in again]
    revision = stored._replace(
        context=_text(
            stored.context, was.contexts, now.contexts, was.context_code, now.context_code
        ),
        explanation=_text(
            stored.explanation,
            was.explanations,
            now.explanations,
            was.explanation_code,
            now.explanation_code,
        ),
        hints=_hints(hints, old, new, change.strings),
    )
    # Where the change has no place in the copy, the entry must still not fall behind.
    behind = {*compare(revision, now).drifted} - {*compare(stored, was).drifted}
    return revision._replace(
        context=stored_form(now.contexts) if "Context" in behind else revision.context,
        explanation=(
            stored_form(now.explanations) if "Explanation" in behind else revision.explanation
        ),
        hints=new if "Hints" in behind else revision.hints,
    )


def _text(
    stored: str, old: list[str], new: list[str], old_code: str | None, new_code: str | None
) -> str:
    state = text_state(stored, old, old_code)
    if state == "code" and old_code and new_code:
        return carried(old_code, new_code, stored) or stored
    if state == "same":
        for before, after in [*zip(old, new, strict=False), (stored_form(old), stored_form(new))]:
            if normal(before) == normal(stored):
                return carried(before, after, stored) or stored
    return stored


def _hints(
    stored: list[str], old: list[str], new: list[str], strings: Mapping[str, str]
) -> list[str]:
    runs = _runs(stored, old)
    if old and not any(runs):  # they were lost in extraction
        return stored
    slots = [[hint] for hint in stored]
    added: dict[int, list[str]] = {}
    steps = matcher(old, new).get_opcodes()
    for _, start, end, first, last in (step for step in steps if step[0] != "equal"):
        pairs = _paired(old[start:end], new[first:last])
        for count, text in pairs:
            places = [place for run in runs[start : start + count] for place in run]
            before, start = old[start : start + count], start + count
            if not before:
                earlier = (place + 1 for run in runs[:start] for place in run)
                at = len(stored) if start == len(old) else max(earlier, default=0)
                added.setdefault(at, []).append(text)
            elif places:
                for place in places:
                    slots[place] = []
                if text:
                    fragments = [stored[place] for place in places]
                    slots[places[0]] = _fragments(fragments, "".join(before), text, strings)
    return [hint for n, slot in enumerate([*slots, []]) for hint in (*added.get(n, ()), *slot)]


def _fragments(stored: list[str], old: str, new: str, strings: Mapping[str, str]) -> list[str]:
    """Return the new hint, cut as the old one was. At a cut, only the source tells the sides."""
    if "".join(written := [strings.get(each, each) for each in stored]) == new:
        return written
    return [each for each in (carried(old, new, _CUT.join(stored)) or new).split(_CUT) if each]


def _paired(old: list[str], new: list[str]) -> list[tuple[int, str]]:
    """Return each new hint after how many old ones it replaces. It is empty where one only goes."""

    def likeness(count: int, text: str) -> float:
        return matcher("".join(old[:count]), text).ratio()

    pairs = []
    for text in new:
        count = max(range(len(old) + 1), key=lambda count: likeness(count, text))
        count = count if likeness(count, text) > 0.7 else 0
        pairs.append((count, text))
        old = old[count:]
    return pairs + [(1, "")] * len(old)


def _runs(stored: list[str], hints: list[str]) -> list[range]:
    """Return where each hint is stored, whole or in fragments: an empty range if it is not."""
    tight = [squash(normal(each)) for each in stored]
    spans = [range(a, b + 1) for a in range(len(stored)) for b in range(a, len(stored))]
    runs = []
    for hint in (squash(normal(each)) for each in hints):
        runs.append(next((x for x in spans if "".join(tight[n] for n in x) == hint), range(0)))
        spans = [each for each in spans if set(each).isdisjoint(runs[-1])]
    return runs
