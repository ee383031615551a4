"""Rules that set the registry beside an earlier one."""

from collections.abc import Collection, Iterator

from registry_tools.files import short_path
from registry_tools.formats.located import Location
from registry_tools.lint.findings import Violation
from registry_tools.lint.rule import in_registry, quoted, rule
from registry_tools.registry.comparison import bare_code
from registry_tools.registry.reader import Registry


@rule("error", "entries", "earlier")
def removed_id(
    registry: Registry, earlier: Registry, unreleased: Collection[str]
) -> Iterator[Violation]:
    """An id of the earlier registry is gone.

    Every torch that was released with it still prints its link, which now leads nowhere. Where
    the recorded results show that no release had the break, as after a revert, it is a note.

    Fix: put the entry back, as `--fix` does. An entry stays when its call site goes.
    """
    present = registry.entries.keys() | {member.key for member in registry.faulty}
    for gb_id, entry in earlier.entries.items():
        if gb_id not in present:
            gone = f"{quoted(entry.current.gb_type)} was removed"
            at = Location(short_path(registry.path), None)
            if gb_id in unreleased:
                yield Violation(gb_id, f"{gone} before any release had it.", at, severity="note")
            else:
                yield Violation(gb_id, f"{gone}, and its link dies.", at, repair="entry")


@rule("error", "entries", "earlier")
def reused_id(registry: Registry, earlier: Registry) -> Iterator[Violation]:
    """An id now stands for another break.

    Its earlier type is in none of its revisions, so links that are in print lead to the wrong page.

    Fix: for a rename, keep the old revision behind the new one; for a new break, take a new id.
    """
    for gb_id, was in earlier.entries.items():
        now = registry.entries.get(gb_id)
        # Repairing the quotes or spacing of a type leaves its meaning as it was.
        if now and bare_code(was.current.gb_type) not in map(bare_code, now.types):
            message = f"It was {quoted(was.current.gb_type)}, and is {quoted(now.current.gb_type)}."
            yield Violation(gb_id, message, in_registry(registry, now, "Gb_type"))
