"""The records in whatever the user points at."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from registry_tools.inprocess.watching.notes import GAP_PREFIX
from registry_tools.messages.decoding import BLOCK, UnreadableLog, blocks
from registry_tools.messages.identify import Identifier
from registry_tools.messages.limits import is_limit, paired
from registry_tools.messages.lines import passages
from registry_tools.messages.model import Message, Record
from registry_tools.messages.parser import read_records
from registry_tools.messages.phrases import ANY_ERROR
from registry_tools.messages.streams import Stretch, stretches
from registry_tools.messages.trace import HEADER, read_trace
from registry_tools.support.errors import RegtoolError

_MAX_PASTE_LINES = 60
_MAX_HELD = 10_000
# Any program may log JSON under such a header. A trace's is written by torch, with torch's keys.
_TRACE_SIGN = re.compile(
    r'^[^{]*\btorch[/\\]|"(?:str": \[|frame_id"|has_payload"|compilation_metrics"|dynamo_start")'
)


def records_at(path: str, identifier: Identifier) -> Iterator[Record]:
    """Yield the records of a log, of standard input (`-`), or of every file in a folder."""
    root = Path(path)
    if path == "-":
        yield from records_in(sys.stdin.buffer, "Standard input", identifier)
    elif not root.exists():
        raise RegtoolError(
            f"{path}: no such file. Name a log, a TORCH_TRACE folder, or - to paste."
        )
    elif not root.is_dir():
        yield from _records_of_file(root, identifier)
    elif files := list(_files_under(root)):
        for file in files:
            try:
                yield from _records_of_file(file, identifier)
            except UnreadableLog as error:
                yield Record("unread-file", detail=str(error))
    else:
        raise RegtoolError(f"{path} is empty. Run the program with TORCH_TRACE={path} first.")


def _files_under(folder: Path) -> Iterator[Path]:
    """Yield the files. A folder that cannot be listed is yielded, to be named as unread."""
    try:
        children = [(child, child.is_dir()) for child in sorted(folder.iterdir())]
    except OSError:
        yield folder
        return
    for child, is_folder in children:
        if is_folder and not child.is_symlink():
            yield from _files_under(child)
        elif child.is_file():
            yield child


def _records_of_file(file: Path, identifier: Identifier) -> Iterator[Record]:
    try:
        stream = file.open("rb")
    except OSError as error:
        raise UnreadableLog(f"{file} cannot be opened: {error.strerror}.") from error
    with stream:
        if file.name.startswith(GAP_PREFIX):
            why = stream.read(BLOCK).decode(errors="replace")
            yield Record("unwatched", detail=why or "torch could not write to its trace.")
            return
        yield from records_in(stream, str(file), identifier)


def records_in(stream: BinaryIO, name: str, identifier: Identifier) -> Iterator[Record]:
    rest = blocks(stream, name)
    first = next(rest, "")
    line = first[:2000].partition("\n")[0]
    if HEADER.match(line) and _TRACE_SIGN.search(line):
        yield from read_trace(chain.from_iterable(map(io.StringIO, chain([first], rest))))
    else:
        yield from _records_of_log(stretches(passages(chain([first], rest), name)), identifier)


def _records_of_log(log: Iterable[Stretch], identifier: Identifier) -> Iterator[Record]:
    # A limit's warning and its error are in different streams, which may end in any order.
    limits: list[tuple[int, Record]] = []
    opening, found = "", False
    try:
        for stretch in log:
            opening = opening or stretch.text[:BLOCK].strip()
            for record in read_records(stretch.text, is_log_record=stretch.is_log_record):
                found = True
                if not is_limit(record):
                    yield record
                    continue
                if len(limits) >= _MAX_HELD * (1 if record.kind == "recompile-limit" else 2):
                    yield from paired(limits)
                    limits = []
                limits.append((stretch.position, record))
    except UnreadableLog:
        yield from paired(limits)
        raise
    yield from paired(limits)
    if not found:
        yield from _bare_explanations(opening, identifier)
        if ANY_ERROR.search(opening):
            yield Record("ordinary-error", detail=opening)


def _bare_explanations(text: str, identifier: Identifier) -> Iterator[Record]:
    """Yield a record for each explanation that was pasted without even its label."""
    lines = text.split("\n")[:_MAX_PASTE_LINES]
    seen = set()
    for index in range(len(lines)):
        rest = "\n".join(lines[index:])[:3000]
        if (gb_id := identifier.by_explanation(rest, strict=True)) and gb_id not in seen:
            seen.add(gb_id)
            yield Record("raised-break", [Message(explanation=rest)])
