"""A registry together with the call sites of its entries."""

from dataclasses import dataclass
from functools import cached_property

from registry_tools.callsites.model import CallSite, SourceScan
from registry_tools.registry.comparison import Comparison, closest
from registry_tools.registry.reader import Entry, Registry
from registry_tools.support.errors import RegtoolError


@dataclass(frozen=True)
class LinkedRegistry:
    registry: Registry
    scan: SourceScan

    def sites_of(self, entry: Entry) -> list[CallSite]:
        """Return the sites of the entry's current type, else of a former one that links here."""
        sites = self.scan.sites_by_type
        former = (name for name in entry.types if self.registry.id_of_type[name] == entry.gb_id)
        for name in (entry.current.gb_type, *former):
            if name in sites:
                return sites[name]
        return []

    @cached_property
    def live(self) -> dict[str, list[CallSite]]:
        """Return the call sites of each entry that has any."""
        found = {gb_id: self.sites_of(entry) for gb_id, entry in self.registry.entries.items()}
        return {gb_id: sites for gb_id, sites in found.items() if sites}

    @cached_property
    def comparisons(self) -> list[tuple[Entry, Comparison]]:
        entries = ((self.registry.entries[gb_id], sites) for gb_id, sites in self.live.items())
        return [(entry, closest(entry.current, sites)) for entry, sites in entries]

    def require_whole_source(self) -> "LinkedRegistry":
        """Return this, or raise where a file was not read and so its entries would seem retired."""
        for unread in self.scan.unparsable:
            raise RegtoolError(
                f"Cannot read {self.scan.path_of(unread.path)} ({unread.detail}), so its call "
                "sites would count as retired. Mend it, or name another torch with --torch."
            )
        return self
