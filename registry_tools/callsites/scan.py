"""The call sites of a whole torch."""

import gc
import os
from pathlib import Path

from registry_tools.cache import Cache, digest
from registry_tools.callsites.extract import UNPARSABLE, extract, read_hint_classes, unparsable
from registry_tools.callsites.model import FileFacts, SourceFacts
from registry_tools.torches.source import TorchSource

HINTS_FILE = "graph_break_hints.py"
MAX_SOURCE_BYTES = 16 * 2**20


def shared_hints(source: TorchSource) -> SourceFacts:
    """What `graph_break_hints.py` alone tells."""
    path = source.dynamo / HINTS_FILE
    try:
        return SourceFacts([], read_hint_classes(path.read_bytes() if path.is_file() else b""))
    except UNPARSABLE as error:
        return SourceFacts([unparsable(path.relative_to(source.root).as_posix(), error)])


def scan_source(source: TorchSource, *, use_cache: bool = True) -> SourceFacts:
    facts = shared_hints(source)
    cache = Cache(Path(__file__).parent, FileFacts, enabled=use_cache)
    # Syntax trees have no cycles, and collecting while they grow takes as long as parsing.
    gc.disable()
    try:
        found = (_read(source, name, cache, facts.hint_classes) for name in source.files(".py"))
        facts.files += filter(None, found)
    finally:
        gc.enable()
    return facts


def _read(
    source: TorchSource, name: str, cache: Cache[FileFacts], classes: dict[str, list[str]]
) -> FileFacts | None:
    in_dynamo = name.startswith(f"{source.dynamo}{os.sep}")
    path = name.removeprefix(f"{source.root}{os.sep}").replace(os.sep, "/")
    try:
        with open(name, "rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size > MAX_SOURCE_BYTES:
                return unparsable(path, ValueError(f"it is over {MAX_SOURCE_BYTES // 2**20} MiB"))
            data = file.readall()
    except FileNotFoundError:
        return None  # an editor's lock link, or a file that was deleted meanwhile
    except OSError as error:
        return unparsable(path, error)
    if not _could_hold_sites(data, in_dynamo) or path.endswith(HINTS_FILE):
        return None
    key = digest(path, data, repr(classes))
    if (found := cache.get(key)) is None:
        found = extract(path, data, classes)
        cache.put(key, found)
    return found if in_dynamo else found._replace(raw_raises=[])


def _could_hold_sites(data: bytes, in_dynamo: bool) -> bool:
    if b"\0" in data[:4]:  # UTF-16, which hides the words, and which Python cannot read either
        data = data.replace(b"\0", b"")
    if b"format_graph_break_message" in data or (in_dynamo and b"Unsupported" in data):
        return True
    # Outside Dynamo this is a common word: ONNX has a function of that name.
    return b"unimplemented" in data and (in_dynamo or b"gb_type" in data or b"_v2" in data)
