"""Rules that need the registry file alone."""

from collections.abc import Iterator

from registry_tools.files import short_path
from registry_tools.inputs import Inputs
from registry_tools.lint.findings import Location, Problem
from registry_tools.lint.rule import call_sites, in_registry, quoted, rule
from registry_tools.registry.reader import Entry, FaultKind


def _faults(inputs: Inputs, kind: FaultKind) -> Iterator[Problem]:
    path = short_path(inputs.registry.path)
    for fault in inputs.registry.faults:
        if fault.kind == kind:
            subject = kind if kind == "duplicate-id" else None
            yield Problem(fault.gb_id, fault.message, Location(path, fault.line), subject=subject)


def _live_entries(inputs: Inputs) -> Iterator[Entry]:
    """With no source to tell which are retired, all of them."""
    for gb_id, entry in inputs.registry.entries.items():
        if not inputs.has_source or gb_id in inputs.live:
            yield entry


@rule("error")
def invalid_json(inputs: Inputs) -> Iterator[Problem]:
    """The file is not JSON that torch can load.

    torch reads the registry with a plain `json.load`. After a syntax error, a conflict marker, a
    cut-off end or a byte-order mark it carries on with no registry, and every break loses its link.

    Fix: mend the line, and save the file as UTF-8 with no byte-order mark.
    """
    return _faults(inputs, "invalid-json")


@rule("error", "entries")
def duplicate_id(inputs: Inputs) -> Iterator[Problem]:
    """One id stands in the file twice.

    `json.load` silently keeps the last, so the other break loses its link. It comes from two
    branches that picked the same id.

    Fix: delete the newer entry, and run `regtool lint --static --fix` to give it a free id.
    """
    return _faults(inputs, "duplicate-id")


@rule("error", "entries")
def invalid_entry(inputs: Inputs) -> Iterator[Problem]:
    """An entry has a bad id, no revisions, or a missing, unknown or mistyped field.

    An id is `GB` and four digits. A revision has the strings `Gb_type`, `Context` and
    `Explanation`, the list `Hints`, and may have the list `Additional_Info`.

    Fix: correct the field. `schema/registry.schema.json` lets an editor check it as you type.
    """
    return _faults(inputs, "invalid-entry")


@rule("warning", "entries")
def ambiguous_type(inputs: Inputs) -> Iterator[Problem]:
    """One type stands under two ids.

    torch maps every revision's type to its id, and the last in the file wins, so the order of the
    file decides which page a user is sent to. It is an error where both revisions are current.

    Fix: delete the revision that was filed under the wrong id, or give one break a type of its own.
    """
    holders: dict[str, list[Entry]] = {}
    for entry in inputs.registry.entries.values():
        for name in entry.types:
            holders.setdefault(name, []).append(entry)
    for name, (*losers, winner) in holders.items():
        current = sum(entry.current.gb_type == name for entry in (*losers, winner))
        for loser in losers:
            yield Problem(
                loser.gb_id,
                f"{quoted(name)} is a type of both {loser.gb_id} and {winner.gb_id}; "
                f"torch links to {winner.gb_id}.",
                in_registry(inputs, loser),
                (in_registry(inputs, winner)._replace(label=winner.gb_id),),
                severity="error" if current > 1 and loser.current.gb_type == name else None,
            )


@rule("warning", "entries")
def empty_explanation(inputs: Inputs) -> Iterator[Problem]:
    """A live entry explains nothing.

    The explanation is the first thing that a user reads after the type.

    Fix: write an `explanation` at the call site, and run `regtool lint --static --fix`.
    """
    for entry in _live_entries(inputs):
        if not entry.current.explanation.strip():
            message = f"{quoted(entry.current.gb_type)} has no explanation."
            at = in_registry(inputs, entry, "Explanation")
            yield Problem(entry.gb_id, message, at, call_sites(inputs, entry.gb_id))


@rule("note", "entries")
def no_hints(inputs: Inputs) -> Iterator[Problem]:
    """A live entry has no hint.

    The user learns that something is unsupported, but not whose fault it is or what to try.

    Fix: add a hint at the call site, if only a shared one from `graph_break_hints`.
    """
    for entry in _live_entries(inputs):
        if not any(map(str.strip, entry.current.hints)):
            message = f"{quoted(entry.current.gb_type)} has no hint."
            at = in_registry(inputs, entry, "Hints")
            yield Problem(entry.gb_id, message, at, call_sites(inputs, entry.gb_id))
