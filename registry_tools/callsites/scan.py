"""The call sites of a whole torch."""

import gc
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from registry_tools.cache import Cache, digest
from registry_tools.callsites.bystanders import Bystanders
from registry_tools.callsites.extract import (
    extract,
    read_definitions,
    read_hint_classes,
    unparsable,
)
from registry_tools.callsites.model import Definitions, FileScan, SourceScan
from registry_tools.options import usable_cores
from registry_tools.syntax import UNPARSABLE
from registry_tools.torches.source import TorchSource

HINTS_FILE = "graph_break_hints.py"
MAX_SOURCE_BYTES = 16 * 2**20

# Less source than this does not repay the start of a process.
_BYTES_PER_PROCESS = 500_000
_MAX_PROCESSES = 4


class _File(NamedTuple):
    path: str
    data: bytes
    key: str


def shared_hints(source: TorchSource) -> SourceScan:
    """What `graph_break_hints.py` alone tells."""
    path = source.dynamo / HINTS_FILE
    try:
        return SourceScan([], read_hint_classes(path.read_bytes() if path.is_file() else b""))
    except (OSError, *UNPARSABLE) as error:
        return SourceScan([unparsable(path.relative_to(source.root).as_posix(), error)])


def scan_source(source: TorchSource, *, use_cache: bool = True) -> SourceScan:
    scan = shared_hints(source)
    scan.root, scan.use_cache = source.root, use_cache
    hints, exc = (_read_if_any(source.dynamo / name) for name in (HINTS_FILE, "exc.py"))
    definitions = read_definitions(scan.hint_classes, hints, exc)
    against = digest(repr(definitions))
    cache = Cache(Path(__file__).parent, FileScan, enabled=use_cache)
    root, dynamo = f"{source.root}{os.sep}", f"{source.dynamo}{os.sep}"
    found: dict[str, FileScan] = {}
    unread: dict[str, _File] = {}

    def relative(name: str) -> str:
        return name.removeprefix(root).replace(os.sep, "/")

    def unreadable_folder(error: OSError) -> None:
        found[error.filename] = unparsable(relative(error.filename), error)

    bystanders = Bystanders(source.root, source.dynamo, enabled=use_cache)
    for name in source.files(".py", on_error=unreadable_folder):
        try:
            status = os.stat(name)
            if bystanders.has(name, status):
                continue
            data = _read(name)
        except FileNotFoundError:
            continue  # an editor's lock link, or a file that was deleted meanwhile
        except (OSError, ValueError) as error:
            found[name] = unparsable(relative(name), error)
            continue
        path = relative(name)
        if _could_hold_sites(data, name.startswith(dynamo)) and not path.endswith(HINTS_FILE):
            key = digest(path, data, against)
            if (cached := cache.get(key)) is None:
                unread[name] = _File(path, data, key)
            found[name] = cached or FileScan.empty()  # keeps the files' order
        else:
            bystanders.add(name, status)
    bystanders.save()
    # The largest go first, so that no process is left with one at the end.
    unread = dict(sorted(unread.items(), key=lambda item: -len(item[1].data)))
    jobs = [(file.path, file.data, definitions) for file in unread.values()]
    for (name, file), extracted in zip(unread.items(), _extract_all(jobs), strict=True):
        cache.put(file.key, extracted)
        found[name] = extracted
    scan.files += (
        each if name.startswith(dynamo) else each._replace(raw_raises=[])
        for name, each in found.items()
    )
    return scan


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


def _extract_all(jobs: list[tuple[str, bytes, Definitions]]) -> list[FileScan]:
    # Syntax trees have no cycles, and collecting while they grow takes as long as parsing.
    gc.disable()
    try:
        size = sum(len(data) for _, data, _ in jobs)
        count = min(size // _BYTES_PER_PROCESS, _MAX_PROCESSES, usable_cores())
        # Only a fork starts quickly enough, and it is safe only on Linux and without threads.
        if count > 1 and sys.platform == "linux" and threading.active_count() == 1:
            from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
            from multiprocessing import get_context

            # Some sandboxes have no semaphores.
            with (
                suppress(OSError, BrokenExecutor),
                ProcessPoolExecutor(count, get_context("fork")) as pool,
            ):
                return list(pool.map(extract, *zip(*jobs, strict=True)))
        return [extract(*job) for job in jobs]
    finally:
        gc.enable()


def _could_hold_sites(data: bytes, in_dynamo: bool) -> bool:
    if b"\0" in data[:4]:  # UTF-16, which hides the words, and which Python cannot read either
        data = data.replace(b"\0", b"")
    if b"format_graph_break_message" in data or (in_dynamo and b"Unsupported" in data):
        return True
    # Outside Dynamo this is a common word: ONNX has a function of that name.
    return b"unimplemented" in data and (
        in_dynamo or b"gb_type" in data or b"_v2" in data or b"_dynamo.exc" in data
    )
