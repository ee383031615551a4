"""The records in whatever the user points at."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from registry_tools.errors import RegtoolError
from registry_tools.messages.identify import Identifier
from registry_tools.messages.model import Message, Record
from registry_tools.messages.stream import LogReader, open_text
from registry_tools.messages.trace import HEADER, read_trace

_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh9")
_MAX_PASTE_LINES = 60


def records_at(path: str, identifier: Identifier) -> Iterator[Record]:
    """Of a log, of standard input (`-`), or of every file in a folder."""
    if path == "-":
        yield from records_in(sys.stdin.buffer, "Standard input", identifier)
        return
    root = Path(path)
    if not root.exists():
        raise RegtoolError(
            f"{path}: no such file. Name a log, a TORCH_TRACE folder, or - to paste."
        )
    files = sorted(filter(Path.is_file, root.rglob("*"))) if root.is_dir() else [root]
    if not files:
        raise RegtoolError(f"{path} is empty. Run the program with TORCH_TRACE={path} first.")
    for file in files:
        with file.open("rb") as stream:
            yield from records_in(stream, str(file), identifier)


def records_in(stream: BinaryIO, name: str, identifier: Identifier) -> Iterator[Record]:
    text = open_text(stream)
    start = text.buffer.peek(400)  # type: ignore[attr-defined]
    if start.startswith(_ARCHIVES):
        raise RegtoolError(f"{name} is compressed. Unpack it, or pipe it into `regtool triage -`.")
    if HEADER.match(start[:400].decode(text.encoding, "replace")):
        yield from read_trace(text)
        return
    reader, found = LogReader(), False
    for record in reader.read(text):
        found = True
        yield record
    if not found:
        yield from _bare_explanations(reader.opening, identifier)


def _bare_explanations(text: str, identifier: Identifier) -> Iterator[Record]:
    """For a paste of an explanation without even its label."""
    lines = text.strip().split("\n")[:_MAX_PASTE_LINES]
    seen = set()
    for index in range(len(lines)):
        rest = "\n".join(lines[index:])[:3000]
        if (gb_id := identifier.by_explanation(rest, strict=True)) and gb_id not in seen:
            seen.add(gb_id)
            yield Record("raised-break", [Message(explanation=rest)])
