"""The call sites of a whole torch."""

import gc
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from registry_tools.callsites.definitions import DEFINING_FILES, HINTS_FILE, read_definitions
from registry_tools.callsites.extract import extract, unparsable
from registry_tools.callsites.forks import shared_out
from registry_tools.callsites.memory import Memory
from registry_tools.callsites.model import Definitions, FileScan, Review, SourceScan
from registry_tools.callsites.stamps import Stamps, was_compiled
from registry_tools.support.cache import Cache, digest
from registry_tools.torches.source import TorchSource

MAX_SOURCE_BYTES = 16 * 2**20

# Less source than this does not repay the start of a process.
_BYTES_PER_PROCESS = 500_000
_HERE = Path(__file__).parent


def shared_hints(source: TorchSource, *, use_cache: bool = False) -> Definitions:
    """Return what `graph_break_hints.py` and `exc.py` alone tell."""
    hints, exc = (_read_if_any(source.dynamo / name) for name in DEFINING_FILES)
    cache = Cache(_HERE, Definitions.from_json, enabled=use_cache)
    if (found := cache.get(key := digest("definitions", sys.version, hints, exc))) is None:
        cache.put(key, found := read_definitions(hints, exc))
    return found


def scan_source(
    source: TorchSource, *, use_cache: bool = True, review: Review | None = None
) -> SourceScan:
    # Syntax trees have no cycles, and collecting while they grow takes as long as parsing.
    gc.disable()
    try:
        return _Scanner(source, use_cache, review).scan()
    finally:
        gc.enable()


def with_edits(scan: SourceScan, edited: Mapping[str, bytes]) -> SourceScan:
    """Return the scan as it would be if these files, each with a call site, had this content."""
    by_path = dict(scan.by_path)
    for path, data in edited.items():
        found = extract(path, data, scan.definitions)
        by_path[path] = found._replace(raw_raises=by_path[path].raw_raises)
    return replace(scan, by_path=by_path)


class Extractor:
    """Extracts through the cache, which holds both whole files and each file's functions."""

    def __init__(self, scan: SourceScan) -> None:
        self._scan = scan
        self._against = digest(sys.version, scan.definitions.key)
        self._files = Cache(_HERE, FileScan.from_json, enabled=scan.use_cache)
        self._functions = Cache(_HERE, dict, enabled=scan.use_cache)

    def cached(self, path: str, checksum: str) -> FileScan | None:
        return self._files.get(digest(path, checksum, self._against))

    def extract(self, path: str, data: bytes, *, is_compiled: bool = False) -> FileScan:
        review = self._scan.definitions.review
        key = digest(sys.version, str(self._scan.root), path, review.key if review else "")
        memory = Memory(self._functions.get(key), is_compiled=is_compiled)
        found = extract(path, data, self._scan.definitions, memory)
        if memory.now:
            self._functions.put(key, memory.now)
        self._files.put(digest(path, digest(data), self._against), found)
        return found


class _Scanner:
    def __init__(self, source: TorchSource, use_cache: bool, review: Review | None) -> None:
        self._source = source
        self._root, self._dynamo = f"{source.root}{os.sep}", f"{source.dynamo}{os.sep}"
        definitions = shared_hints(source, use_cache=use_cache)._replace(review=review)
        self._result = SourceScan({}, source.root, use_cache, definitions)
        self._extractor = Extractor(self._result)
        self._stamps = Stamps(digest("stamps", self._root, self._dynamo), enabled=use_cache)
        self._found: dict[str, FileScan] = {}

    def scan(self) -> SourceScan:
        names = list(self._source.files(".py", on_error=lambda x: self._fail(x.filename, x)))
        unread = dict(self._unread(name for name in names if name.startswith(self._dynamo)))
        longest_first = sorted(unread, key=lambda name: -len(unread[name]))
        jobs = [partial(self._extract, name, unread[name]) for name in longest_first]
        # Nearly all that has to be parsed is Dynamo's, and the rest is searched meanwhile.
        with shared_out(jobs, sum(map(len, unread.values())) // _BYTES_PER_PROCESS) as results:
            for name, data in self._unread(x for x in names if not x.startswith(self._dynamo)):
                self._found[name] = self._extract(name, data)
            self._stamps.save()
        for number, name in enumerate(longest_first):
            self._found[name] = FileScan.from_json(results[number])
        order = {name: number for number, name in enumerate(names)}
        for name, found in sorted(self._found.items(), key=lambda item: order.get(item[0], -1)):
            found = found if name.startswith(self._dynamo) else found._replace(raw_raises=[])
            if any(found):
                self._result.by_path[self._relative(name)] = found
        return self._result

    def _relative(self, name: str) -> str:
        return name.removeprefix(self._root).replace(os.sep, "/")

    def _fail(self, name: str, error: Exception) -> None:
        self._found[name] = unparsable(self._relative(name), error)

    def _extract(self, name: str, data: bytes) -> FileScan:
        return self._extractor.extract(self._relative(name), data, is_compiled=was_compiled(name))

    def _unread(self, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Yield the files that could hold call sites and are not cached, and take the others in."""
        for name in names:
            try:
                # The note is the file's checksum, or is empty where it can hold no call site.
                note = self._stamps.get(name, status := os.stat(name))
                self._result.sizes[name] = status.st_size
                if note is not None and self._is_known(name, note):
                    continue
                data = _read(name)
            except FileNotFoundError:
                continue  # an editor's lock link, or a file that was deleted meanwhile
            except (OSError, ValueError) as error:
                self._fail(name, error)
                continue
            is_dynamos = name.startswith(self._dynamo)
            matters = _could_hold_sites(data, is_dynamos) or name == self._dynamo + HINTS_FILE
            self._stamps.put(name, status, note := digest(data) if matters else "")
            if not self._is_known(name, note):
                yield name, data

    def _is_known(self, name: str, note: str) -> bool:
        if note and (cached := self._extractor.cached(self._relative(name), note)):
            self._found[name] = cached
        return not note or name in self._found


def _read_if_any(path: Path) -> bytes:
    try:
        return _read(str(path))
    except (OSError, ValueError):
        return b""


def _read(name: str) -> bytes:
    # For thousands of small files this takes half as long as a file object.
    descriptor = os.open(name, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        size = os.fstat(descriptor).st_size
        if size > MAX_SOURCE_BYTES:
            raise ValueError(f"it is over {MAX_SOURCE_BYTES // 2**20} MiB")
        return os.read(descriptor, size)
    finally:
        os.close(descriptor)


def _could_hold_sites(data: bytes, in_dynamo: bool) -> bool:
    if b"\0" in data[:4]:  # UTF-16, which hides the words, and which Python cannot read either
        data = data.replace(b"\0", b"")
    if b"format_graph_break_message" in data or (in_dynamo and b"Unsupported" in data):
        return True
    # Outside Dynamo this is a common word: ONNX has a function of that name.
    return b"unimplemented" in data and (
        in_dynamo or b"gb_type" in data or b"unimplemented_v2" in data or b"_dynamo.exc" in data
    )
