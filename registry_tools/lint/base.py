"""The base of a change: what is published already. Whatever it lacks is a draft."""

from dataclasses import dataclass
from pathlib import Path

from registry_tools.callsites.extract import extract, read_definitions
from registry_tools.callsites.model import CallSite, SourceScan
from registry_tools.git import file_at_revision
from registry_tools.registry.reader import Entry, Registry, parse_registry


@dataclass(frozen=True)
class Base:
    registry: Registry | None = None
    """None where nothing tells what is published, so that everything counts as that."""
    revision: str | None = None

    def drafts(self, entry: Entry) -> int:
        """How many of its first revisions are drafts."""
        if self.registry is None:
            return 0
        published = self.registry.entries.get(entry.gb_id)
        if published is None:
            return len(entry.revisions)
        count = max(len(entry.revisions) - len(published.revisions), 0)
        return count if entry.revisions[count].gb_type == published.current.gb_type else 0

    def types_beside(self, site: CallSite, scan: SourceScan) -> set[str]:
        """The types that were raised in the call site's function."""
        path = Path(scan.path_of(site.path))
        data = file_at_revision(self.revision, path) if self.revision else None
        earlier = (
            extract(site.path, data, read_definitions(scan.hint_classes, b"", b"")).sites
            if data
            else []
        )
        return {each.gb_type for each in earlier if each.function == site.function}


def find_base(registry: Registry, against: str | None, earlier: Registry | None) -> Base:
    """What `--against` names, else the last commit."""
    if earlier:
        return Base(earlier, against)
    data = file_at_revision("HEAD", registry.path)
    committed = parse_registry(data, registry.path) if data else None
    # An entry that was invalid there would look like a draft.
    return Base(committed, "HEAD") if committed and not committed.faults else Base()
