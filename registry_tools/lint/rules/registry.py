"""Rules that need the registry file alone."""

from collections.abc import Iterator, Mapping

from registry_tools.callsites.placeholders import has_prose
from registry_tools.callsites.written import WrittenCall
from registry_tools.corpus.checked_hints import hint_hash, read_checked
from registry_tools.corpus.folders import BUNDLED, sentences_in
from registry_tools.lint.findings import Violation, mends_at
from registry_tools.lint.mending.edits import TextEdit
from registry_tools.lint.mending.splices import append, hints_to_extend
from registry_tools.lint.rule import about_entry, in_registry, quoted, rule
from registry_tools.registry.comparison import stored_form
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Entry, Registry, StructureRule
from registry_tools.support.files import short_path
from registry_tools.support.located import Location
from registry_tools.torches.config import settings_named
from registry_tools.torches.source import TorchSource


def _structure_errors(registry: Registry, kind: StructureRule) -> Iterator[Violation]:
    path = short_path(registry.path)
    for fault in registry.faults:
        if fault.kind == kind:
            subject = kind if kind == "duplicate-id" else ""
            yield Violation(fault.gb_id, fault.message, Location(path, fault.line), subject=subject)


def _live_entries(linked: LinkedRegistry) -> Iterator[Entry]:
    """Yield the live entries, or all of them where there is no source to tell."""
    for gb_id, entry in linked.registry.entries.items():
        if not linked.scan.root or gb_id in linked.live:
            yield entry


def _unproven(advice: Mapping[str, str], release: str | None) -> dict[str, str]:
    """Return the ids whose sentence is not to be put into this release, each with the reason."""
    bundled, checked = sentences_in("hints.toml", [BUNDLED]), read_checked()
    reasons = {}
    for gb_id, text in advice.items():
        passed = [name for name, hashes in checked.items() if hashes.get(gb_id) == hint_hash(text)]
        if text == bundled.get(gb_id):
            if release not in passed:
                reasons[gb_id] = f"it is known to hold only on torch {' and '.join(passed)}"
        elif settings := settings_named(text):
            reasons[gb_id] = f"no run has shown that {settings[0]} helps here"
    return reasons


@rule("error")
def invalid_json(registry: Registry) -> Iterator[Violation]:
    """The file is not JSON that torch can load.

    torch reads the registry with a plain `json.load`. After a syntax error, a conflict marker, a
    cut-off end or a byte-order mark it carries on with no registry, and every break loses its link.

    Fix: mend the line, and save the file as UTF-8 with no byte-order mark.
    """
    return _structure_errors(registry, "invalid-json")


@rule("error", "entries")
def duplicate_id(registry: Registry) -> Iterator[Violation]:
    """One id stands in the file twice.

    `json.load` silently keeps the last, so the other break loses its link. It comes from two
    branches that picked the same id.

    Fix: delete the newer entry, and run `regtool lint --static --fix` to give it a free id.
    """
    return _structure_errors(registry, "duplicate-id")


@rule("error", "json")
def invalid_entry(registry: Registry) -> Iterator[Violation]:
    """An entry has a bad id, no revisions, or a missing, unknown or mistyped field.

    An id is `GB` and four digits. A revision has the strings `Gb_type`, `Context` and
    `Explanation`, the list `Hints`, and may have the list `Additional_Info`.

    Fix: correct the field. `schema/registry.schema.json` lets an editor check it as you type.
    """
    return _structure_errors(registry, "invalid-entry")


@rule("warning", "entries")
def ambiguous_type(registry: Registry) -> Iterator[Violation]:
    """One type stands under two ids.

    torch maps every revision's type to its id, and the last in the file wins, so the order of the
    file decides which page a user is sent to. It is an error where both revisions are current.

    Fix: delete the revision that was filed under the wrong id, or give one break a type of its own.
    """
    holders: dict[str, list[Entry]] = {}
    for entry in registry.entries.values():
        for name in entry.types:
            holders.setdefault(name, []).append(entry)
    for name, (*losers, winner) in holders.items():
        current = sum(entry.current.gb_type == name for entry in (*losers, winner))
        for loser in losers:
            yield Violation(
                loser.gb_id,
                f"{quoted(name)} is a type of both {loser.gb_id} and {winner.gb_id}; "
                f"torch links to {winner.gb_id}.",
                in_registry(registry, loser),
                (in_registry(registry, winner)._replace(label=winner.gb_id),),
                subject=name,
                severity="error" if current > 1 and loser.current.gb_type == name else None,
            )


@rule("warning", "entries")
def empty_explanation(linked: LinkedRegistry) -> Iterator[Violation]:
    """A live entry explains nothing.

    The explanation is the first thing that a user reads after the type. A placeholder alone, such
    as `{msg}`, is a note: the message is filled in, but a reader of the page learns nothing.

    Fix: write an `explanation` at the call site, and run `regtool lint --static --fix`.
    """
    as_code = {
        x.gb_id: found.site for x, found in linked.comparisons if found.explanation == "code"
    }
    for entry in _live_entries(linked):
        site = as_code.get(entry.gb_id)
        explanation = (
            stored_form(site.explanations) if site else entry.current.explanation
        ).strip()
        if not has_prose(explanation):
            rest = f" but the placeholder {explanation}." if explanation else "."
            found = about_entry(linked, entry.gb_id, f"has no explanation{rest}", "Explanation")
            yield found._replace(severity="note") if explanation else found


@rule("note", "entries")
def no_hints(linked: LinkedRegistry, advice: Mapping[str, str]) -> Iterator[Violation]:
    """A live entry has no hint.

    The user learns that something is unsupported, but not whose fault it is or what to try. For
    some such ids the corpus has a sentence of advice, in `hints.toml`.

    Fix: add a hint at the call site. `--unsafe-fixes` adds a bundled sentence on the releases where
    scripts have tried it, and one of your own unless it names a setting.
    """
    root = linked.scan.root
    unproven = _unproven(advice, TorchSource.at(root).version if root else None)
    for entry in _live_entries(linked):
        if any(map(str.strip, entry.current.hints)):
            continue
        message, sites = "has no hint.", linked.sites_of(entry)
        mends = []
        if any(site.hints or not site.hints_complete for site in sites):
            message += " Its call site has some."
        elif text := advice.get(entry.gb_id):
            message += f"\nadvice: {text}"
            if why := unproven.get(entry.gb_id):
                message += f"\nIt is not added, as {why}."
            else:
                mends = mends_at(sites, text)
        yield about_entry(linked, entry.gb_id, message, "Hints")._replace(mends=mends)


@no_hints.mended_by(is_unsafe=True, changes_meaning=True)
def _add_hint(call: WrittenCall, text: str) -> Iterator[TextEdit]:
    has_some = any(site.hints or not site.hints_complete for site in call.sites)
    if not has_some and (hints := hints_to_extend(call)):
        yield append(call, hints, text, is_text=True)
