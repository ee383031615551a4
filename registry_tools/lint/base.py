"""The base of a change: what is published already. Whatever it lacks is a draft."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from registry_tools.callsites.model import CallSite
from registry_tools.callsites.scan import Extractor
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.past import source_at
from registry_tools.registry.reader import Entry, Registry, parse_registry
from registry_tools.support.cache import Cache, digest
from registry_tools.support.git import file_at_revision, git

_LINES = [f"refs/{x}/{y}" for x in ("heads", "remotes/*") for y in ("main", "master", "release/**")]
_TAGS = "refs/tags/v[0-9]*"
# These match all of the above, in the patterns of `git rev-parse`.
_GLOBS = [f"--glob={x}" for x in ("refs/*/main*", "refs/*/master*", "refs/*/release/*", _TAGS)]


class Start(NamedTuple):
    """The commit from which a change starts, and its registry."""

    revision: str
    registry: Registry


class Fork(NamedTuple):
    """The registry and the source at the commit from which a change starts."""

    revision: str
    linked: LinkedRegistry
    changed: set[str]
    """The Python files that differ now."""
    has_change: bool


def find_start(linked: LinkedRegistry, against: str | None) -> Start | None:
    """Return the commit that `--against` names, else the last that is known to be published."""
    registry, folder = linked.registry, linked.registry.path.absolute().parent
    if against and (named := _start_at(against, registry)):
        return named
    options = ("--is-shallow-repository", "HEAD", *_GLOBS, "--symbolic-full-name", *_GLOBS)
    if not (tips := git(folder, "rev-parse", *options)):
        return None
    # The answer stands until a branch moves, unless a fetch can still bring older history.
    enabled = linked.scan.use_cache and tips.startswith(b"false")
    cache = Cache(Path(__file__).parent, str, enabled=enabled)
    key = digest("start", str(registry.path.absolute()), tips)
    revision, _, text = (cache.get(key) or _last_published(folder)).partition(" ")
    if text == digest(registry.text) and not registry.faults:
        return Start(revision, registry)
    if (start := _start_at(revision, registry)) and not text:
        cache.put(key, f"{revision} {digest(start.registry.text)}")
    return start


def _last_published(folder: Path) -> str:
    """Return where this branch left the main line or a release, or else its last commit."""
    listed = git(folder, "for-each-ref", "--format=%(refname)", *_LINES, _TAGS)
    fork = listed and git(folder, "merge-base", "HEAD", *os.fsdecode(listed).split())
    return fork.decode().strip() if fork else "HEAD"


def _start_at(revision: str, registry: Registry) -> Start | None:
    if not (data := file_at_revision(revision, registry.path)):
        return None
    is_same = data == registry.text.encode(errors="replace")
    found = registry if is_same else parse_registry(data, registry.path)
    # An entry that was invalid there would look like a draft.
    return None if found.faults else Start(revision, found)


def find_fork(start: Start | None, linked: LinkedRegistry) -> Fork | None:
    """Return the start with its source, or None where git does not have that."""
    if not (start and (past := source_at(start.revision, linked.scan))):
        return None
    texts = {each.text.replace("\r\n", "\n") for each in (start.registry, linked.registry)}
    if past.changed or len(texts) > 1:
        return Fork(start.revision, LinkedRegistry(start.registry, past.scan), past.changed, True)
    return Fork(start.revision, linked, set(), False)


@dataclass(frozen=True)
class Base:
    """What `--fix` asks about the past."""

    registry: Registry | None
    """It is None where nothing tells what is published, so that everything counts as that."""
    fork: Fork | None

    def drafts(self, entry: Entry) -> int:
        """Return how many of the entry's first revisions are drafts."""
        if self.registry is None:
            return 0
        published = self.registry.entries.get(entry.gb_id)
        if published is None:
            return len(entry.revisions)
        count = max(len(entry.revisions) - len(published.revisions), 0)
        return count if entry.revisions[count].gb_type == published.current.gb_type else 0

    def _sites_in(self, path: str) -> list[CallSite]:
        file = self.fork and self.fork.linked.scan.by_path.get(path)
        return file.sites if file else []

    def types_beside(self, site: CallSite) -> set[str]:
        """Return the types that were raised in the call site's function."""
        return {x.gb_type for x in self._sites_in(site.path) if x.function == site.function}

    @cached_property
    def _registry_commit(self) -> str | None:
        path = self.fork and self.fork.linked.registry.path.absolute()
        found = path and git(path.parent, "rev-list", "-1", "HEAD", "--", path.name)
        return found.decode().strip() if found else None

    def had_other_hints(self, site: CallSite, linked: LinkedRegistry) -> bool:
        """Return whether they were edited since the base, or since the registry's last commit."""
        for revision in filter(None, (self.fork and self.fork.revision, self._registry_commit)):
            # It is read against today's shared hints, so that rewording one of those is no edit.
            data = file_at_revision(revision, Path(linked.scan.path_of(site.path))) or b""
            extractor = Extractor(linked.scan)
            file = extractor.cached(site.path, digest(data)) or extractor.extract(site.path, data)
            if any(x.gb_type == site.gb_type and x.hints != site.hints for x in file.sites):
                return True
        return False
