"""A checkout's call sites as they were at a git revision."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from registry_tools.callsites.definitions import DEFINING_FILES, read_definitions
from registry_tools.callsites.extract import WORDS
from registry_tools.callsites.model import SourceScan
from registry_tools.callsites.scan import Extractor, scan_source
from registry_tools.callsites.stamps import Stamps
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Registry
from registry_tools.support.cache import Cache, digest
from registry_tools.support.git import file_at_revision, git
from registry_tools.torches.source import TorchSource

_DEFINING = [f"_dynamo/{name}" for name in DEFINING_FILES]
# More may not fit on a command line.
_MAX_NAMED_FILES = 200


class PastSource(NamedTuple):
    scan: SourceScan
    changed: set[str]
    """The Python files that differ now, relative to the `torch` folder."""


def source_at(revision: str, now: SourceScan) -> PastSource | None:
    """Return the source at a revision, or None where git lacks it. Only what differs is read."""
    root = now.root
    if not (root and (blobs := _blobs(root, revision, now.use_cache)) is not None):
        return None
    stale = changed = _changed(now, blobs)
    definitions = now.definitions
    if not changed.isdisjoint(_DEFINING):
        then = read_definitions(*(file_at_revision(revision, root / x) or b"" for x in _DEFINING))
        definitions = then._replace(
            hint_classes=then.hint_classes or now.hint_classes, review=definitions.review
        )
    if definitions != now.definitions:
        stale = changed | now.by_path.keys()
    past = replace(now, by_path=dict(now.by_path), definitions=definitions)
    extractor, with_breaks = Extractor(past), _with_breaks(root, revision, stale)
    for name in stale.difference(with_breaks):
        past.by_path.pop(name, None)
    for name in with_breaks:
        data = file_at_revision(revision, root / name) or b""
        # The scanner has most likely seen the file before it was edited.
        found = extractor.cached(name, digest(data)) or extractor.extract(name, data)
        past.by_path[name] = found if name.startswith("_dynamo/") else found._replace(raw_raises=[])
    return PastSource(past, changed)


def live_ids(revision: str, old: Registry, new: Registry) -> tuple[set[str], set[str]] | None:
    """Return each registry's live ids, if both have source. `old` is a file or at `revision`."""
    now = _scan_around(new.path)
    if old.path.is_file():
        then = _scan_around(old.path)
    else:
        past = now and source_at(revision, now)
        then = past.scan if past else None
    if now is None or then is None or now.unparsable or then.unparsable:
        return None
    return set(LinkedRegistry(old, then).live), set(LinkedRegistry(new, now).live)


def _scan_around(registry: Path) -> SourceScan | None:
    """Return the scan of the torch whose own registry this is."""
    source = TorchSource.at(registry.absolute().parent.parent)
    is_own = registry.absolute() == source.registry_path and any(source.dynamo.glob("*.py"))
    return scan_source(source) if is_own else None


def _blobs(root: Path, revision: str, use_cache: bool) -> dict[str, list[str]] | None:
    """Return git's checksum and the size of each Python file at the revision."""
    is_commit = bool(re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", revision))  # a name may move
    cache = Cache(Path(__file__).parent, dict[str, list[str]], enabled=use_cache and is_commit)
    if (blobs := cache.get(key := digest(str(root), revision))) is None:
        if not (tree := git(root, "ls-tree", "-rlz", "--end-of-options", revision)):
            return None
        lines = (line.partition("\t") for line in os.fsdecode(tree).split("\0"))
        cache.put(
            key, blobs := {name: x.split()[2:] for x, _, name in lines if name.endswith(".py")}
        )
    return blobs


def _changed(now: SourceScan, blobs: dict[str, list[str]]) -> set[str]:
    """Return the files that differ. `git diff` would run the filters that a repository names."""
    root, changed = f"{now.root}{os.sep}", now.by_path.keys() - blobs.keys()
    stamps = Stamps(digest("blobs", root), enabled=now.use_cache)
    for name, (checksum, size) in blobs.items():
        # A file that bears on no break is judged by its size.
        matters = name in now.by_path or name in _DEFINING or name.endswith("config.py")
        if not matters and str(now.sizes.get(root + name)) == size:
            continue
        with suppress(OSError):
            status = os.stat(path := root + name)
            if not matters and str(status.st_size) == size:
                continue
            if stamps.get(path, status) == checksum or _is_blob(path, checksum, size):
                stamps.put(path, status, checksum)
                continue
        changed.add(name)
    stamps.save()
    return changed


def _is_blob(path: str, checksum: str, size: str) -> bool:
    if not os.path.isfile(path):
        return False
    data = Path(path).read_bytes()
    if str(len(data)) != size:
        data = data.replace(b"\r\n", b"\n")  # as git may have checked it out
    hashed = hashlib.sha1 if len(checksum) == 40 else hashlib.sha256
    return hashed(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest() == checksum


def _with_breaks(root: Path, revision: str, names: set[str]) -> list[str]:
    """Return those of the files that may have raised a break at the revision."""
    if not names or revision.startswith("-"):
        return []
    among = sorted(names) if len(names) <= _MAX_NAMED_FILES else ["."]
    words = (f"-e{word}" for word in WORDS)
    options = ("-lzF", "--no-full-name", "--no-color", "--no-recurse-submodules", *words)
    found = os.fsdecode(git(root, "grep", *options, revision, "--", *among) or b"")
    return sorted(names & {each.removeprefix(f"{revision}:") for each in found.split("\0")})
