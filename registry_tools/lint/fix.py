"""Bringing the registry into line with the source."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from registry_tools.callsites.model import CallSite
from registry_tools.comparison import Comparison, bare_code, compare, normal, stored_form
from registry_tools.linking import LinkedRegistry
from registry_tools.lint.findings import Finding
from registry_tools.placeholders import has_prose
from registry_tools.registry.editor import Editor, Fields
from registry_tools.registry.reader import Entry, Registry

_SIMILAR = 0.6


@dataclass
class Repair:
    text: str
    """The whole registry, afterwards."""
    actions: list[str] = field(default_factory=list)
    refusal: str | None = None


def _likeness(first: str, second: str) -> float:
    return difflib.SequenceMatcher(None, first[:1000], second[:1000], autojunk=False).ratio()


def _revision(site: CallSite) -> Fields:
    return {
        "Gb_type": site.gb_type,
        "Context": stored_form(site.contexts),
        "Explanation": stored_form(site.explanations),
        "Hints": [hint.text for hint in site.hints],
    }


def plan_repair(
    linked: LinkedRegistry, earlier: Registry | None, findings: Iterable[Finding]
) -> Repair:
    """The registry with these findings mended. Nothing is written."""
    registry = linked.registry
    if registry.faults:
        return Repair(registry.text, refusal="the registry is not valid; mend it first")
    if linked.scan.unparsable:
        return Repair(registry.text, refusal="a source file does not parse, or cannot be read; mend it first")
    new_types, fields = [], dict[str, set[str]]()
    for finding in findings:
        if finding.repair is not None and finding.gb_id:
            fields.setdefault(finding.gb_id, set()).add(finding.repair)
        elif finding.repair is not None:
            new_types.append(finding.repair)
    planner = _Planner(linked, earlier)
    for entry, found in linked.comparisons:
        if entry.gb_id in fields:
            planner.update(entry, found, fields[entry.gb_id])
    planner.register([linked.scan.sites_by_type[name][0] for name in sorted(new_types)])
    return Repair(planner.editor.result(), planner.actions)


class _Planner:
    def __init__(self, linked: LinkedRegistry, earlier: Registry | None) -> None:
        self._linked = linked
        self.editor = Editor(linked.registry, set(earlier.entries if earlier else ()))
        self.actions: list[str] = []
        self._shared = {normal(text) for each in linked.scan.hint_classes.values() for text in each}

    @cached_property
    def _stored_hints(self) -> set[str]:
        entries = self._linked.registry.entries.values()
        return {normal(hint) for entry in entries for hint in entry.current.hints}

    def update(self, entry: Entry, found: Comparison, fields: set[str]) -> None:
        changed = fields & {"Gb_type", *found.drifted}
        in_place = not changed or (changed == {"Hints"} and self._hints_mean_the_same(entry, found))
        self.editor.revise(entry, self._changes(entry, found, fields), in_place=in_place)
        how = "repaired in place" if in_place else "new revision"
        self.actions.append(f"{entry.gb_id}: {how} ({', '.join(sorted(fields))})")

    def _changes(self, entry: Entry, found: Comparison, fields: set[str]) -> Fields:
        revision = _revision(found.site)
        if not found.site.hints_complete:  # what cannot be read may well be what is stored
            fragments = {fragment for fragments in found.split for fragment in fragments}
            hints = [hint.text for hint in found.site.hints]
            known = set(map(normal, hints))
            stored = (hint for hint in entry.current.hints if hint not in fragments)
            revision["Hints"] = hints + [hint for hint in stored if normal(hint) not in known]
        return {name: value for name, value in revision.items() if name in fields}

    def _hints_mean_the_same(self, entry: Entry, found: Comparison) -> bool:
        """Whether hints were only lost in extraction, or a shared one was reworded."""
        if found.site.hints_code and not entry.current.hints:
            return True
        if not all(normal(hint) in self._shared for hint in found.missing):
            return False
        return all(
            normal(old) not in self._shared
            and any(
                normal(new) not in self._stored_hints or _likeness(old, new) >= _SIMILAR
                for new in found.missing
            )
            for old in found.extra
        )

    def register(self, sites: list[CallSite]) -> None:
        renamed = self._renames(sites)
        for site in sites:
            if entry := renamed.get(site.gb_type):
                changes = self._changes(entry, compare(entry.current, site), set(_revision(site)))
                self.editor.revise(entry, changes, in_place=False)
                self.actions.append(f"{entry.gb_id}: renamed to {site.gb_type!r}")
            else:
                gb_id = self.editor.add(_revision(site))
                self.actions.append(f"{gb_id}: registered {site.gb_type!r}")

    def _renames(self, sites: list[CallSite]) -> dict[str, Entry]:
        """For each new type, the entry that lost its call site and has the same text."""
        retired: dict[str, list[Entry]] = {}
        for gb_id, entry in self._linked.registry.entries.items():
            if gb_id not in self._linked.live:
                retired.setdefault(bare_code(normal(entry.current.explanation)), []).append(entry)
        pairs = []
        for site in sites:
            texts = [
                *site.explanations,
                stored_form(site.explanations),
                site.explanation_code or "",
            ]
            for key in {bare_code(normal(text)) for text in texts}:
                for entry in retired.get(key, ()):
                    if score := _rename_score(entry, site):
                        pairs.append((-score, site.gb_type, entry.gb_id))
        chosen: dict[str, str] = {}
        for _, name, gb_id in sorted(pairs):
            if name not in chosen and gb_id not in chosen.values():
                chosen[name] = gb_id
        return {name: self._linked.registry.entries[gb_id] for name, gb_id in chosen.items()}


def _rename_score(entry: Entry, site: CallSite) -> float:
    """0 where the two may be different breaks: taking over an id would change what a link means."""
    stored, found = entry.current, compare(entry.current, site)
    likeness = _likeness(stored.gb_type, site.gb_type)
    telling_explanation = found.explanation == "same" and has_prose(stored.explanation)
    telling_context = found.context == "same" and has_prose(stored.context)
    if found.explanation == "drift" or not (telling_explanation or telling_context):
        return 0
    if found.drifted and not (telling_explanation and (telling_context or likeness >= _SIMILAR)):
        return 0
    return 3 - len(found.drifted) + likeness


def unified_diff(before: str, after: str, path: str) -> str:
    def lines(text: str) -> list[str]:
        return [line + "\n" for line in text.removesuffix("\n").split("\n")]

    name = path.lstrip("/")
    return "".join(difflib.unified_diff(lines(before), lines(after), f"a/{name}", f"b/{name}"))
