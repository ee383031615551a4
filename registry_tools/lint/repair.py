"""Bringing the registry into line with the source."""

import shlex
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from registry_tools.callsites.model import CallSite
from registry_tools.callsites.placeholders import squash
from registry_tools.lint.base import Base
from registry_tools.lint.findings import Finding
from registry_tools.lint.renames import SIMILAR, infer_renames, likeness, possible_renames
from registry_tools.registry.comparison import Comparison, compare, normal, stored_form
from registry_tools.registry.editor import Editor, Fields, without_entry
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Entry, Registry
from registry_tools.support.errors import RegtoolError
from registry_tools.support.writing import write_together
from registry_tools.torches.source import TorchSource

_ALL_FIELDS = {"Gb_type", "Context", "Explanation", "Hints"}
# Stands for `Hints` where only their fragments are to be joined.
_FRAGMENTS = "fragments of Hints"


@dataclass
class Repair:
    """All that `--fix` is to change, in the registry and beside it."""

    text: str
    """The whole registry, afterwards."""
    actions: list[str] = field(default_factory=list)
    refusal: str | None = None
    sources: dict[Path, tuple[bytes, bytes]] = field(default_factory=dict)
    """Each source file that changes, before and afterwards."""
    mended: list[tuple[Path, Finding]] = field(default_factory=list)
    """What is mended in those."""
    stale_tests: list[str] = field(default_factory=list)
    """The actions that name a test which may quote a changed message, and is not updated."""
    orphans: list[tuple[str, str]] = field(default_factory=list)
    """Each published id that loses its last call site, with each type that gets a new id in the
    same change. The two may be one break, renamed and reworded."""

    def write(self, registry: Registry) -> None:
        """Write all files or none. `registry` is the one that this was planned for."""
        changes = self.sources | {registry.path: (registry.text.encode(), self.text.encode())}
        write_together({path: pair for path, pair in changes.items() if pair[0] != pair[1]})


def _revision(site: CallSite) -> Fields:
    return {
        "Gb_type": site.gb_type,
        "Context": stored_form(site.contexts),
        "Explanation": stored_form(site.explanations),
        "Hints": [hint.text for hint in site.hints],
    }


def plan_repair(
    linked: LinkedRegistry,
    base: Base,
    findings: Iterable[Finding],
    stated: Mapping[str, str],
    revised: Collection[str],
) -> Repair:
    """Return the registry with these findings mended.

    `stated` has the new type of each renamed id, and `revised` the ids that have just got a new
    revision, and need no second one.
    """
    new_types, retired = set(), set()
    fields: dict[str, set[str]] = {}
    for fault in (each.violation for each in findings):
        match fault.repair:
            case "drop-drafts":
                retired.add(str(fault.gb_id))
            case "register":
                new_types.add(fault.subject)
            case "rewrite":
                fields.setdefault(str(fault.gb_id), set()).add(fault.field)
            case "join-fragments":
                fields.setdefault(str(fault.gb_id), set()).add(_FRAGMENTS)
    sites = {
        name: site
        for name, alike in linked.scan.sites_by_type.items()
        if (site := next((each for each in alike if not each.malformed), None))
    }
    new_types &= sites.keys()
    inferred = infer_renames([sites[name] for name in sorted(new_types)], linked, base)
    ids = {name: gb_id for name, gb_id in inferred.items() if gb_id not in stated}
    ids |= {name: gb_id for gb_id, name in stated.items()}
    superseded = _check_stated(stated, sites, linked, base)
    abandoned = [
        entry
        for gb_id in sorted(retired - {*ids.values()})
        if _is_abandoned(entry := linked.registry.entries[gb_id], linked, base)
    ]
    actions = []
    for entry in (*superseded, *abandoned):
        if base.drafts(entry) == len(entry.revisions):
            linked = replace(linked, registry=without_entry(linked.registry, entry.gb_id))
            actions.append(f"{entry.gb_id}: removed a draft that no call site needs")
    planner, entries = _Planner(linked, base, actions, revised), linked.registry.entries
    for gb_id in (each.gb_id for each in abandoned if each.gb_id in entries):
        planner.drop_drafts(entries[gb_id])
    for entry, found in linked.comparisons:
        if entry.gb_id in fields and not found.site.malformed:
            planner.update(entry, found, fields[entry.gb_id])
    unmatched = [sites[name] for name in sorted(new_types - ids.keys())]
    orphans = [x for x in possible_renames(unmatched, linked, base) if x[0] not in ids.values()]
    for name in sorted(new_types | ids.keys()):
        if name not in ids:
            planner.register(sites[name], [gb_id for gb_id, new in orphans if new == name])
        elif (entry := entries[ids[name]]).gb_id not in linked.live:
            planner.update(entry, compare(entry.current, sites[name]), _ALL_FIELDS)
    return Repair(planner.editor.result(), actions, orphans=orphans)


def _check_stated(
    stated: Mapping[str, str], sites: Mapping[str, CallSite], linked: LinkedRegistry, base: Base
) -> list[Entry]:
    """Refuse a wrong rename, and return the drafts under which the new types stand meanwhile."""
    registry, drafts = linked.registry, []
    for gb_id, name in stated.items():
        holder = registry.entries.get(registry.id_of_type.get(name, ""))
        fault = None
        if gb_id not in registry.entries:
            fault = "there is no such entry"
        elif name not in sites:
            fault = f"no call site has the type {name!r}"
        elif list(stated.values()).count(name) > 1:
            fault = "another id is given that type too"
        elif gb_id in linked.live and linked.live[gb_id][0].gb_type != name:
            fault = "its old type still has a call site"
        elif holder and holder.gb_id != gb_id:
            drafts.append(holder)
            if base.drafts(holder) < len(holder.revisions):
                fault = f"that type is published as {holder.gb_id}"
        if fault:
            raise RegtoolError(f"--rename {gb_id}: {fault}. Check the id and the type.")
    return drafts


def _is_abandoned(entry: Entry, linked: LinkedRegistry, base: Base) -> bool:
    """Return whether no call needs the drafts. One that reading cannot find may still do so."""
    count = base.drafts(entry)
    published = entry.revisions[count].additional_info if count < len(entry.revisions) else []
    if not count or entry.current.additional_info != published or linked.scan.root is None:
        return False
    name = entry.current.gb_type
    spellings = [f"{quote}{name}{quote}".encode(errors="replace") for quote in "\"'"]
    files = filter(Path.is_file, map(Path, TorchSource.at(linked.scan.root).files(".py")))
    return not any(each in data for data in map(Path.read_bytes, files) for each in spellings)


class _Planner:
    def __init__(
        self, linked: LinkedRegistry, base: Base, actions: list[str], revised: Collection[str]
    ) -> None:
        self._revised = revised
        self._linked = linked
        self._base = base
        self._actions = actions
        self.editor = Editor(linked.registry, set(base.registry.entries if base.registry else ()))
        self._shared = {normal(text) for each in linked.scan.hint_classes.values() for text in each}

    @cached_property
    def _stored_hints(self) -> set[str]:
        entries = self._linked.registry.entries.values()
        return {normal(hint) for entry in entries for hint in entry.current.hints}

    def register(self, site: CallSite, retired: list[str]) -> None:
        gb_id = self.editor.add(_revision(site))
        self._actions.append(f"{gb_id}: registered {site.gb_type!r}")
        for old in retired:
            option = shlex.quote(f"{old}={site.gb_type}")
            self._actions.append(
                f"{old}: has no call site left. If {gb_id} is that break under a new name, keep "
                f"its link: run again with --fix --rename {option}"
            )

    def drop_drafts(self, entry: Entry) -> None:
        self.editor.replace_drafts(entry, self._base.drafts(entry), None)
        self._actions.append(f"{entry.gb_id}: removed a draft, and is as it was published")

    def update(self, entry: Entry, found: Comparison, fields: set[str]) -> None:
        changes, drafts = _changes(entry, found, fields), self._base.drafts(entry)
        if 0 < drafts < len(entry.revisions) and _is_undone(entry, drafts, found.site):
            self.drop_drafts(entry)
            return
        if drafts:
            self.editor.replace_drafts(entry, drafts, changes)
            how = "replaced the draft"
        else:
            changed = fields & {"Gb_type", *found.drifted}
            in_place = (
                not changed
                or entry.gb_id in self._revised
                or (changed == {"Hints"} and self._hints_mean_the_same(entry, found))
            )
            self.editor.revise(entry, changes, in_place=in_place)
            how = "repaired in place" if in_place else "new revision"
        if fields == _ALL_FIELDS:
            self._actions.append(f"{entry.gb_id}: renamed to {found.site.gb_type!r}")
        else:
            self._actions.append(f"{entry.gb_id}: {how} ({', '.join(sorted(changes))})")

    def _hints_mean_the_same(self, entry: Entry, found: Comparison) -> bool:
        """Return whether hints were only lost in extraction, or a shared one was reworded."""
        is_lost = bool(found.site.hints_code and not entry.current.hints)
        is_reworded = all(normal(hint) in self._shared for hint in found.missing) and all(
            normal(old) not in self._shared
            and any(
                normal(new) not in self._stored_hints or likeness(old, new) >= SIMILAR
                for new in found.missing
            )
            for old in found.extra
        )
        return (is_lost or is_reworded) and not self._base.had_other_hints(found.site, self._linked)


def _is_undone(entry: Entry, drafts: int, site: CallSite) -> bool:
    published = entry.revisions[drafts]
    same_notes = published.additional_info == entry.current.additional_info
    return same_notes and published.gb_type == site.gb_type and not compare(published, site).drifted


def _changes(entry: Entry, found: Comparison, fields: set[str]) -> Fields:
    revision, written = _revision(found.site), [hint.text for hint in found.site.hints]
    joined = _joined(entry.current.hints, found.split, written)
    if "Hints" not in fields:
        revision["Hints"] = joined
    elif not found.site.hints_complete:  # what cannot be read may well be what is stored
        known = set(map(normal, written))
        revision["Hints"] = written + [hint for hint in joined if normal(hint) not in known]
    wanted = {"Hints" if name == _FRAGMENTS else name for name in fields}
    return {name: value for name, value in revision.items() if name in wanted}


def _joined(stored: list[str], split: list[list[str]], written: list[str]) -> list[str]:
    """Return the stored hints, with each run of fragments replaced by the whole hint."""
    wholes = {squash(normal(hint)): hint for hint in written}
    hints = list(stored)
    for fragments in split:
        count = len(fragments)
        start = next(n for n in range(len(hints)) if hints[n : n + count] == fragments)
        key = "".join(squash(normal(fragment)) for fragment in fragments)
        hints[start : start + count] = [wholes.get(key, "".join(fragments))]
    return hints
