"""The call sites of a whole torch."""

import gc
import re
from pathlib import Path

from registry_tools.cache import Cache, digest
from registry_tools.callsites.extract import UNPARSABLE, extract, read_hint_classes, unparsable
from registry_tools.callsites.model import FileFacts, SourceFacts
from registry_tools.callsites.values import Hints
from registry_tools.torches.source import TorchSource

HINTS_FILE = "graph_break_hints.py"
MAX_SOURCE_BYTES = 16 * 2**20

# Outside Dynamo, "unimplemented" alone is a common word: ONNX has a function of that name.
_CERTAIN_WORDS = (b"gb_type", b"unimplemented_v2", b"format_graph_break_message")
_DYNAMO_WORDS = re.compile(rb"unimplemented|Unsupported\b")


def scan_source(source: TorchSource, *, use_cache: bool = True) -> SourceFacts:
    facts = SourceFacts()
    hints_path = source.dynamo / HINTS_FILE
    hints_data = hints_path.read_bytes() if hints_path.is_file() else b""
    classes: dict[str, Hints] = {}
    try:
        classes = read_hint_classes(hints_data)
    except UNPARSABLE as error:
        facts.files.append(unparsable(hints_path.relative_to(source.root).as_posix(), error))
    facts.hint_classes = {
        name: [hint.text for hint in each.items] for name, each in classes.items()
    }

    cache = Cache(Path(__file__).parent, FileFacts, enabled=use_cache)
    # Syntax trees have no cycles, and collecting while they grow takes as long as parsing.
    gc.disable()
    try:
        for name in source.files(".py"):
            if name != str(hints_path) and (
                found := _read(source, name, cache, hints_data, classes)
            ):
                facts.files.append(found)
    finally:
        gc.enable()
    return facts


def _read(
    source: TorchSource,
    name: str,
    cache: Cache[FileFacts],
    hints_data: bytes,
    classes: dict[str, Hints],
) -> FileFacts | None:
    in_dynamo = name.startswith(str(source.dynamo))
    try:
        with open(name, "rb", buffering=0) as file:
            data = file.readall()
    except FileNotFoundError:
        return None  # an editor's lock link, or a file that was deleted meanwhile
    except OSError as error:
        return unparsable(Path(name).relative_to(source.root).as_posix(), error)
    if not _could_hold_sites(data, in_dynamo):
        return None
    path = Path(name).relative_to(source.root).as_posix()
    if len(data) > MAX_SOURCE_BYTES:
        return unparsable(path, ValueError(f"over the limit of {MAX_SOURCE_BYTES // 2**20} MiB"))
    key = digest(path, data, hints_data)
    if (found := cache.get(key)) is None:
        found = extract(path, data, classes)
        cache.put(key, found)
    return found if in_dynamo else found._replace(raw_raises=[])


def _could_hold_sites(data: bytes, in_dynamo: bool) -> bool:
    if b"\0" in data[:4]:  # UTF-16, which hides the words, and which Python cannot read either
        data = data.replace(b"\0", b"")
    if in_dynamo and _DYNAMO_WORDS.search(data):
        return True
    mentions = b"unimplemented" in data or b"format_graph_break_message" in data
    return mentions and any(word in data for word in _CERTAIN_WORDS)
