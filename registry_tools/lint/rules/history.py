"""Rules that set the registry beside an earlier one."""

import re
import shlex
from collections.abc import Collection, Iterator
from pathlib import Path

from registry_tools.lint.base import Base, Fork
from registry_tools.lint.findings import Violation
from registry_tools.lint.renames import infer_renames, likeness
from registry_tools.lint.rule import in_registry, in_source, quoted, rule
from registry_tools.registry.comparison import bare_code
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Registry
from registry_tools.support.files import read_bytes, short_path
from registry_tools.support.located import Location

_RETIRES = re.compile(rb"#[ \t]*GB_REGISTRY:[ \t]*retires((?:[ \t,]+GB\d{4}\b)+)")
_MAX_CANDIDATES = 3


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
                yield Violation(gb_id, f"{gone}, and its link dies.", at, repair="restore")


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


@rule("error", "entries", "source", "all-source", "fork")
def orphaned_id(
    linked: LinkedRegistry, fork: Fork, orphans: Collection[tuple[str, str]]
) -> Iterator[Violation]:
    """A published id loses its last call site, in a change that also brings a new break.

    If that is one break, renamed and reworded, its users are sent to a new page, and the old one
    goes stale with all that was written on it. Only the author can tell. A rename that `--fix` can
    follow by itself is not reported, and nor is a deleted call where no break is new.

    Fix: for a rename, run `regtool lint --static --fix --rename "ID=The new type"`. For a new
    break, write `# GB_REGISTRY: retires ID` above its call.
    """
    before, registry, scan = fork.linked, linked.registry, linked.scan
    lost = [x for x in before.live if x in registry.entries and x not in linked.live]
    new = [
        sites[0]
        for name, sites in scan.sites_by_type.items()
        if name not in before.scan.sites_by_type
        and registry.id_of_type.get(name) not in before.registry.entries
    ]
    if not (lost and new):
        return
    unregistered = [x for x in new if x.gb_type not in registry.id_of_type and not x.malformed]
    followed = infer_renames(unregistered, linked, Base(before.registry, fork))
    # Mending a call can take away the likeness, so a plan has the last word.
    followed = {name: x for name, x in followed.items() if x not in dict(orphans)}
    new = [site for site in new if site.gb_type not in followed]
    texts = (read_bytes(Path(scan.path_of(path))) for path in {site.path for site in new})
    retiring = b" ".join(ids for text in texts for ids in _RETIRES.findall(text)).decode()
    for gb_id in (x for x in lost if new and x not in retiring and x not in followed.values()):
        entry, was = registry.entries[gb_id], before.live[gb_id][0]
        closeness = {
            x.gb_type: (
                x.function == was.function,
                x.path == was.path,
                likeness(x.gb_type, was.gb_type),
            )
            for x in new
        }
        best, *others = sorted(new, key=lambda x: closeness[x.gb_type], reverse=True)
        message = (
            f"{quoted(was.gb_type)} has lost its call site, and {quoted(best.gb_type)} is new.\n"
            "If it is the same break, keep its link: regtool lint --static --fix --rename "
            f"{shlex.quote(f'{gb_id}={best.gb_type}')}\n"
            f"If it is another, write this above the new call: # GB_REGISTRY: retires {gb_id}"
        )
        related = [in_registry(registry, entry)] + [
            in_source(scan, x)._replace(label="another new break") for x in others[:_MAX_CANDIDATES]
        ]
        yield Violation(gb_id, message, in_source(scan, best), tuple(related), gb_id)
