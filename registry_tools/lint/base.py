"""The base of a change: what is published already. Whatever it lacks is a draft."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from registry_tools.callsites.extract import extract
from registry_tools.callsites.model import CallSite, SourceScan
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.past import source_at
from registry_tools.registry.reader import Entry, Registry, parse_registry
from registry_tools.support.git import file_at_revision, git


@dataclass(frozen=True)
class Base:
    registry: Registry | None = None
    """None where nothing tells what is published, so that everything counts as that."""
    revision: str | None = None
    _sites: dict[tuple[str | None, str], list[CallSite]] = field(default_factory=dict)

    def drafts(self, entry: Entry) -> int:
        """How many of its first revisions are drafts."""
        if self.registry is None:
            return 0
        published = self.registry.entries.get(entry.gb_id)
        if published is None:
            return len(entry.revisions)
        count = max(len(entry.revisions) - len(published.revisions), 0)
        return count if entry.revisions[count].gb_type == published.current.gb_type else 0

    def sites_in(self, path: str, scan: SourceScan, revision: str | None) -> list[CallSite]:
        """Those that a file had, with the shared hints as they are now."""
        if (key := (revision, path)) not in self._sites:
            data = revision and file_at_revision(revision, Path(scan.path_of(path)))
            self._sites[key] = extract(path, data, scan.definitions).sites if data else []
        return self._sites[key]

    def types_beside(self, site: CallSite, scan: SourceScan) -> set[str]:
        """The types that were raised in the call site's function."""
        earlier = self.sites_in(site.path, scan, self.revision)
        return {each.gb_type for each in earlier if each.function == site.function}

    @cached_property
    def _registry_commit(self) -> str | None:
        if not (self.registry and self.revision):
            return None
        path = self.registry.path.absolute()
        found = git(path.parent, "rev-list", "-1", "HEAD", "--", path.name)
        return found.decode().strip() if found else None

    def had_other_hints(self, site: CallSite, scan: SourceScan) -> bool:
        """Whether they were edited since the base, or since the registry was last committed."""
        return any(
            each.gb_type == site.gb_type and each.hints != site.hints
            for revision in (self.revision, self._registry_commit)
            for each in self.sites_in(site.path, scan, revision)
        )


def _last_published(folder: Path) -> str:
    """Where this branch left the main line or a release. With neither, the last commit."""
    lines = [
        f"refs/{x}/{y}" for x in ("heads", "remotes/*") for y in ("main", "master", "release/**")
    ]
    listed = git(folder, "for-each-ref", "--format=%(refname)", *lines, "refs/tags/v[0-9]*")
    fork = listed and git(folder, "merge-base", "HEAD", *os.fsdecode(listed).split())
    return fork.decode().strip() if fork else "HEAD"


def find_base(registry: Registry, against: str | None, earlier: Registry | None) -> Base:
    """What `--against` names, else what is known to be published."""
    if earlier:
        return Base(earlier, against)
    revision = _last_published(registry.path.absolute().parent)
    committed = _committed(registry, revision)
    return Base(committed, revision) if committed else Base()


def _committed(registry: Registry, revision: str) -> Registry | None:
    if not (data := file_at_revision(revision, registry.path)):
        return None
    is_same = data == registry.text.encode(errors="replace")
    found = registry if is_same else parse_registry(data, registry.path)
    # An entry that was invalid there would look like a draft.
    return None if found.faults else found


class Fork(NamedTuple):
    """The registry and the source at the commit from which the change starts."""

    revision: str
    linked: LinkedRegistry
    changed: set[str]
    """The Python files that differ now."""
    has_change: bool


def find_fork(linked: LinkedRegistry, base: Base, against: str | None) -> Fork | None:
    """A file or a release that `--against` names is no commit, so git's own base stands in."""
    if against:
        registry = _committed(linked.registry, against)
        base = Base(registry, against) if registry else find_base(linked.registry, None, None)
    if not (base.registry and base.revision and (past := source_at(base.revision, linked.scan))):
        return None
    texts = {each.text.replace("\r\n", "\n") for each in (base.registry, linked.registry)}
    if past.changed or len(texts) > 1:
        return Fork(base.revision, LinkedRegistry(base.registry, past.scan), past.changed, True)
    return Fork(base.revision, linked, set(), False)
