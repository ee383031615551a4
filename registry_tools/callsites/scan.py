"""The call sites of a whole torch."""

import gc
import json
import os
import struct
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

from registry_tools.callsites.bystanders import Bystanders
from registry_tools.callsites.extract import (
    extract,
    read_definitions,
    read_hint_classes,
    unparsable,
)
from registry_tools.callsites.forks import shared_out
from registry_tools.callsites.model import Definitions, FileScan, SourceScan
from registry_tools.callsites.outline import parses
from registry_tools.support.cache import Cache, digest
from registry_tools.support.syntax import UNPARSABLE
from registry_tools.torches.source import TorchSource

HINTS_FILE = "graph_break_hints.py"
MAX_SOURCE_BYTES = 16 * 2**20

# Less source than this does not repay the start of a process.
_BYTES_PER_PROCESS = 500_000


def shared_hints(source: TorchSource) -> SourceScan:
    """What `graph_break_hints.py` alone tells."""
    path = source.dynamo / HINTS_FILE
    try:
        return SourceScan([], read_hint_classes(path.read_bytes() if path.is_file() else b""))
    except (OSError, *UNPARSABLE) as error:
        return SourceScan([unparsable(path.relative_to(source.root).as_posix(), error)])


def scan_source(source: TorchSource, *, use_cache: bool = True) -> SourceScan:
    # Syntax trees have no cycles, and collecting while they grow takes as long as parsing.
    gc.disable()
    try:
        return _Scanner(source, use_cache).scan()
    finally:
        gc.enable()


def with_edits(scan: SourceScan, edited: Mapping[str, bytes]) -> SourceScan:
    """As it would be if these files, each of which has a call site, had this content."""
    files = []
    for file in scan.files:
        if file.sites and (path := file.sites[0].path) in edited:
            file = extract(path, edited[path], scan.definitions)._replace(
                raw_raises=file.raw_raises
            )
        files.append(file)
    return replace(scan, files=files)


class _Scanner:
    def __init__(self, source: TorchSource, use_cache: bool) -> None:
        self._source = source
        self._root, self._dynamo = f"{source.root}{os.sep}", f"{source.dynamo}{os.sep}"
        self._result = replace(shared_hints(source), root=source.root, use_cache=use_cache)
        self._definitions = _definitions(source, self._result.hint_classes, use_cache)
        self._result.definitions = self._definitions
        self._cache = Cache(Path(__file__).parent, FileScan.from_json, enabled=use_cache)
        self._parsed = Cache(Path(__file__).parent, bool, enabled=use_cache)
        self._bystanders = Bystanders(source.root, source.dynamo, enabled=use_cache)
        self._found: dict[str, FileScan] = {}

    def scan(self) -> SourceScan:
        names = list(self._source.files(".py", on_error=self._note_unreadable))
        # Nearly all that has to be parsed is Dynamo's, and the rest is searched meanwhile.
        with (
            self._extracting(name for name in names if name.startswith(self._dynamo)),
            self._extracting(name for name in names if not name.startswith(self._dynamo)),
        ):
            self._bystanders.save()
        order = {name: number for number, name in enumerate(names)}
        for name, each in sorted(self._found.items(), key=lambda item: order.get(item[0], -1)):
            is_dynamos = name.startswith(self._dynamo)
            self._result.files.append(each if is_dynamos else each._replace(raw_raises=[]))
        return self._result

    def _relative(self, name: str) -> str:
        return name.removeprefix(self._root).replace(os.sep, "/")

    def _note_unreadable(self, error: OSError) -> None:
        self._found[error.filename] = unparsable(self._relative(error.filename), error)

    def _parses(self, name: str, text: str) -> bool:
        """Of a part of that file. An edit to a call leaves the rest as it was."""
        if _was_compiled(name):
            return True
        if (known := self._parsed.get(key := digest(sys.version, text))) is None:
            self._parsed.put(key, known := parses(text))
        return known

    def _candidates(self, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        for name in names:
            try:
                status = os.stat(name)
                if self._bystanders.has(name, status):
                    continue
                data = _read(name)
            except FileNotFoundError:
                continue  # an editor's lock link, or a file that was deleted meanwhile
            except (OSError, ValueError) as error:
                self._found[name] = unparsable(self._relative(name), error)
                continue
            is_hints = name.endswith(HINTS_FILE)
            if _could_hold_sites(data, name.startswith(self._dynamo)) and not is_hints:
                yield name, data
            else:
                self._bystanders.add(name, status)

    @contextmanager
    def _extracting(self, names: Iterable[str]) -> Iterator[None]:
        against, unread = digest(json.dumps(self._definitions)), []
        for name, data in self._candidates(names):
            if cached := self._cache.get(key := digest(self._relative(name), data, against)):
                self._found[name] = cached
            else:
                unread.append((name, data, key))
        unread.sort(key=lambda each: -len(each[1]))
        jobs = [
            partial(extract, self._relative(x), data, self._definitions, partial(self._parses, x))
            for x, data, _ in unread
        ]
        with shared_out(
            jobs, sum(len(each[1]) for each in unread) // _BYTES_PER_PROCESS
        ) as results:
            yield
        for number, (name, _, key) in enumerate(unread):
            self._cache.put(key, results[number])
            self._found[name] = FileScan.from_json(results[number])


def _definitions(
    source: TorchSource, classes: dict[str, list[str]], use_cache: bool
) -> Definitions:
    hints, exc = (_read_if_any(source.dynamo / name) for name in (HINTS_FILE, "exc.py"))
    cache = Cache(Path(__file__).parent, Definitions.from_json, enabled=use_cache)
    if (found := cache.get(key := digest("definitions", hints, exc))) is None:
        cache.put(key, found := read_definitions(classes, hints, exc))
    return found


def _was_compiled(name: str) -> bool:
    """Whether this Python has written bytecode for the file since that last changed in any way."""
    with suppress(OSError, NotImplementedError), open(cache_from_source(name), "rb") as file:
        source = os.stat(name)
        stamp = struct.pack("<III", 0, int(source.st_mtime) % 2**32, source.st_size)
        is_later = os.fstat(file.fileno()).st_mtime_ns > source.st_ctime_ns
        return os.name == "posix" and is_later and file.read(16) == MAGIC_NUMBER + stamp
    return False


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
        in_dynamo or b"gb_type" in data or b"_v2" in data or b"_dynamo.exc" in data
    )
