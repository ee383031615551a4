"""Reading the files that torch writes under TORCH_TRACE."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

from registry_tools.messages.model import Frame, Record
from registry_tools.messages.parser import limit_record, plain_function, read_record

HEADER = re.compile(r'(?:\[\w+\]:)?[VDIWE]\d{4} [^\]\n]{1,300}\] (?=\{")')

_WANTED = ("dynamo_graph_break_reason", "dynamo_error", '{"compilation_metrics"')
_MAX_LINE = 1_000_000
_MAX_PAYLOAD_LINES = 5000


def _entries(text: io.TextIOBase) -> Iterator[tuple[dict[str, Any], str]]:
    """The entries that matter, each with its tab-indented payload."""
    entry: dict[str, Any] | None = None
    payload: list[str] = []
    while line := text.readline(_MAX_LINE):
        if line[0] == "\t":
            if entry is not None and len(payload) < _MAX_PAYLOAD_LINES:
                payload.append(line[1:20_000])
            continue
        if entry is not None:
            yield entry, "".join(payload)
        entry, payload = None, []
        if any(word in line for word in _WANTED) and (header := HEADER.match(line)):
            try:
                entry = json.loads(line[header.end() :])
            except (ValueError, RecursionError):
                continue  # the process was killed in the middle of the line
    if entry is not None:
        yield entry, "".join(payload)


def read_trace(text: io.TextIOBase) -> Iterator[Record]:
    functions: dict[str, Frame] = {}
    logged: dict[str, Frame | None] = {}
    for entry, payload in _entries(text):
        frame = str(entry.get("frame_id"))
        attempt = f"{frame}/{entry.get('frame_compile_id')}"
        if isinstance(metrics := entry.get("compilation_metrics"), dict):
            if isinstance(line := metrics.get("co_firstlineno"), int):
                name = plain_function(str(metrics.get("co_name")))
                functions[frame] = Frame(str(metrics.get("co_filename")), line, name)
            yield from _from_metrics(metrics, functions.get(frame))
        elif record := read_record(payload):
            if "dynamo_error" not in str(entry.get("artifact")):
                logged[attempt] = record.place
                yield record
            elif attempt not in logged or _is_news(record, logged[attempt]):
                yield record


def _is_news(error: Record, logged_at: Frame | None) -> bool:
    """A break that ends a compile is written a second time, as that compile's error."""
    if error.kind == "raised-break":
        return error.place is not None and error.place[:2] != (logged_at or ())[:2]
    return error.kind != "exception"


def _from_metrics(metrics: dict[str, Any], function: Frame | None) -> Iterator[Record]:
    reason = str(metrics.get("recompile_reason") or "").split("\n")[0].split("  #")[0]
    reason = re.sub(r"^[\d/_]+: ", "", reason).strip()
    failure = f"{metrics.get('fail_type')} {metrics.get('fail_reason')}".split("\n")[0]
    if re.search(r"(?i)(recompile|cache)[ _]?limit", failure):
        yield limit_record(function, reason)
    elif reason:
        yield Record("recompile", named_place=function, detail=reason)
