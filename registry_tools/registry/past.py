"""A checkout's call sites as they were at a git revision."""

import hashlib
import os
from collections.abc import Container, Set
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from registry_tools.callsites.definitions import DEFINING_FILES, read_definitions
from registry_tools.callsites.extract import WORDS
from registry_tools.callsites.model import SourceScan
from registry_tools.callsites.scan import Extractor, scan_source
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Registry
from registry_tools.support.cache import digest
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
    listed = root and git(root, "ls-tree", "-rlz", "--end-of-options", revision)
    if not (root and listed):
        return None
    stale = changed = _changed(root, listed, now.by_path.keys())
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


def _changed(root: Path, tree: bytes, scanned: Set[str]) -> set[str]:
    """Return the files that differ. `git diff` would run the filters that a repository names."""
    blobs = {}
    for line in os.fsdecode(tree).split("\0"):
        if line.endswith(".py"):
            details, _, name = line.partition("\t")
            blobs[name] = details.split()[2:]
    new = set(scanned - blobs.keys())
    return new | {name for name, blob in blobs.items() if _differs(root, name, blob, scanned)}


def _differs(root: Path, name: str, blob: list[str], scanned: Container[str]) -> bool:
    """Return whether a file differs from a blob. One that bears on no break is judged by size."""
    (checksum, size), path = blob, f"{root}/{name}"
    matters = name in scanned or name in _DEFINING or name.endswith("config.py")
    try:
        if not matters and str(os.stat(path).st_size) == size:
            return False
        if not os.path.isfile(path):
            return True
        data = Path(path).read_bytes()
    except OSError:
        return True
    if str(len(data)) != size:
        data = data.replace(b"\r\n", b"\n")  # as git may have checked it out
    hashed = hashlib.sha1 if len(checksum) == 40 else hashlib.sha256
    return hashed(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest() != checksum


def _with_breaks(root: Path, revision: str, names: set[str]) -> list[str]:
    """Return those of the files that may have raised a break at the revision."""
    if not names or revision.startswith("-"):
        return []
    among = sorted(names) if len(names) <= _MAX_NAMED_FILES else ["."]
    words = (f"-e{word}" for word in WORDS)
    options = ("-lzF", "--no-full-name", "--no-color", "--no-recurse-submodules", *words)
    found = os.fsdecode(git(root, "grep", *options, revision, "--", *among) or b"")
    return sorted(names & {each.removeprefix(f"{revision}:") for each in found.split("\0")})
