"""A checkout's call sites as they were at a git revision."""

import hashlib
import json
import os
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from registry_tools import callsites
from registry_tools.callsites.extract import extract, read_definitions, read_hint_classes
from registry_tools.callsites.model import FileScan, SourceScan
from registry_tools.callsites.scan import HINTS_FILE, scan_source
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Registry
from registry_tools.support.cache import Cache, digest
from registry_tools.support.git import file_at_revision, git
from registry_tools.support.syntax import UNPARSABLE
from registry_tools.torches.source import TorchSource

_DEFINING = (f"_dynamo/{HINTS_FILE}", "_dynamo/exc.py")
_WORDS = ("-eunimplemented", "-eUnsupported", "-eformat_graph_break_message")
# More may not fit on a command line.
_MAX_NAMED_FILES = 200


class PastSource(NamedTuple):
    scan: SourceScan
    changed: set[str]
    """The Python files that differ now, relative to the `torch` folder."""


def source_at(revision: str, now: SourceScan) -> PastSource | None:
    """Only the files that differ are read. None where git does not have that source."""
    root, files = now.root, {_path_of(each): each for each in now.files}
    listed = root and git(root, "ls-tree", "-rlz", "--end-of-options", revision)
    if not (root and listed):
        return None
    changed = _changed(root, listed, files)
    past, stale = replace(now, files=[]), set(changed)
    if not changed.isdisjoint(_DEFINING):
        hints, exc = (file_at_revision(revision, root / name) or b"" for name in _DEFINING)
        with suppress(*UNPARSABLE):
            past.hint_classes = read_hint_classes(hints)
        past.definitions = read_definitions(past.hint_classes, hints, exc)
        if past.definitions != now.definitions:
            stale |= files.keys() - {""}
    # With the scanner's keys, since it has most likely seen these files before they were edited.
    cache = Cache(Path(callsites.__file__).parent, FileScan.from_json, enabled=now.use_cache)
    past.files = [each for name, each in files.items() if name not in stale]
    for name in _with_breaks(root, revision, stale - {_DEFINING[0]}):
        data = file_at_revision(revision, root / name) or b""
        if not (
            found := cache.get(key := digest(name, data, digest(json.dumps(past.definitions))))
        ):
            cache.put(key, found := extract(name, data, past.definitions))
        past.files.append(found if name.startswith("_dynamo/") else found._replace(raw_raises=[]))
    order = {name: number for number, name in enumerate(files)}
    past.files.sort(key=lambda each: order.get(_path_of(each), len(order)))
    return PastSource(past, changed)


def live_ids(revision: str, old: Registry, new: Registry) -> tuple[set[str], set[str]] | None:
    """Those of each, if both have source. `old` is at the git revision, unless it is a file."""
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
    """That of the torch whose own registry this is."""
    source = TorchSource.at(registry.absolute().parent.parent)
    is_own = registry.absolute() == source.registry_path and any(source.dynamo.glob("*.py"))
    return scan_source(source) if is_own else None


def _path_of(file: FileScan) -> str:
    """Empty where nothing was found in it."""
    flagged = (*file.dynamic_types, *file.raw_raises, *file.unchained, *file.unparsable)
    paths = [x.path for x in file.sites[:1]] + [x.path for x in flagged]
    return next(iter(paths + [each.at.path for each in file.flaws]), "")


def _changed(root: Path, tree: bytes, scanned: dict[str, FileScan]) -> set[str]:
    """`git diff` would tell too, but it runs the filters that a repository names."""
    blobs = {}
    for line in os.fsdecode(tree).split("\0"):
        if line.endswith(".py"):
            details, _, name = line.partition("\t")
            blobs[name] = details.split()[2:]
    new = scanned.keys() - blobs.keys() - {""}
    return new | {name for name, blob in blobs.items() if _differs(root, name, blob, scanned)}


def _differs(root: Path, name: str, blob: list[str], scanned: Container[str]) -> bool:
    """A file that has no bearing on any break is judged by its size."""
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
    """Those of the files that may have raised a break then."""
    if not names or revision.startswith("-"):
        return []
    among = sorted(names) if len(names) <= _MAX_NAMED_FILES else ["."]
    options = ("-lzF", "--no-full-name", "--no-color", "--no-recurse-submodules", *_WORDS)
    found = os.fsdecode(git(root, "grep", *options, revision, "--", *among) or b"")
    return sorted(names & {each.removeprefix(f"{revision}:") for each in found.split("\0")})
