"""Reading the files that torch writes under TORCH_TRACE, with the notes of regtool's probe."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from registry_tools.inprocess.watching.guard_text import FailedGuard
from registry_tools.messages import costs
from registry_tools.messages.compiles import ENTRIES, CompileReader
from registry_tools.messages.error_kinds import KIND_OF_ERROR
from registry_tools.messages.frames import plain_function, stack
from registry_tools.messages.limits import limit_record
from registry_tools.messages.model import Frame, Record, Repeat
from registry_tools.messages.parser import read_record

HEADER = re.compile(r'(?:\[\w+\]:)?[VDIWE]\d{4} [^\]\n]{1,300}\] (?=\{")')

_WANTED = re.compile(
    rf'\{{"(?:dynamo_start|{ENTRIES}|{costs.ENTRIES})"|\{{"artifact": \{{"name": '
    rf'"(?:{costs.ARTIFACTS}|'
    r'dynamo_graph_break_reason|dynamo_error|recompile_reasons|regtool_note)"'
)
_LIMIT = re.compile(r"(?i)(recompile|cache)[ _]?limit")
_USER_CODE = "from user code:"
_MAX_PAYLOAD_LINES = 5000
_MAX_HELD = 1000
# What watches the program is in its stack, and is no part of it.
_OUR_FRAME = re.compile(r"registry_tools.inprocess.")


@dataclass
class TracedRecord(Record):
    """A record with what only a trace can tell.

    A "compiled-frame" with `skipped_function` is an attempt that gave no code.
    """

    test: str | None = None
    """The pytest test that was running."""
    reached_program: bool = False
    """The error left the compiler, and the program saw it."""
    is_probed: bool = False

    @property
    def raised(self) -> bool:
        return self.reached_program or super().raised


class _Note(BaseModel):
    """What `inprocess.watching.probe` writes."""

    event: Literal[
        "started",
        "raised",
        "skipped",
        "captured",
        "cudagraphs",
        "bypassed",
        "recompiling",
        "called",
        "repeated",
    ]
    repeat: Repeat | None = None
    guards: list[FailedGuard] | None = None
    clock: int = 0
    calls: int = 0
    test: str | None = None
    error: str = ""
    message: str = ""
    text: str = ""
    stack: list[tuple[str, int, str, str]] = []

    @property
    def frames(self) -> list[Frame]:
        return [Frame(path, n, plain_function(name), code) for path, n, name, code in self.stack]


def _entries(lines: Iterable[str]) -> Iterator[tuple[dict[str, Any], str]]:
    """Yield the entries that matter, each with its tab-indented payload."""
    entry: dict[str, Any] | None = None
    payload: list[str] = []
    for line in lines:
        if line[0] == "\t":
            if entry is not None and len(payload) < _MAX_PAYLOAD_LINES:
                payload.append(line[1:])
            continue
        if entry is not None:
            yield entry, "".join(payload)
        entry, payload = None, []
        if (header := HEADER.match(line)) and _WANTED.match(line, header.end()):
            with suppress(ValueError, RecursionError):  # killed in the middle of the line
                entry = json.loads(line[header.end() :])
    if entry is not None:
        yield entry, "".join(payload)


def read_trace(lines: Iterable[str]) -> Iterator[Record]:
    reader = _Reader()
    for entry, payload in _entries(lines):
        reader.take(entry, payload)
        yield from reader.finished
        reader.finished.clear()
    reader.end_compile()
    yield from reader.finished


def _first_line(text: str) -> str:
    return text.strip().split("\n")[0]


def _error_record(name: str, message: str, text: str) -> Record:
    """Return the record of an error: by its text where that holds a break, else by its class."""
    record = read_record(text)
    if record and (record.messages or record.kind in ("internal-error", "backend-failure")):
        return record
    kind = KIND_OF_ERROR.get(name)
    return Record(
        kind if kind and kind != "recompile-limit" else "compile-failure",
        detail=f"{name}: {_first_line(message)}",
    )


def _cudagraphs_record(message: str) -> Record:
    record = read_record(message)
    if record and record.kind == "cudagraphs-skipped":
        return record
    return Record("cudagraphs-skipped", detail=_first_line(message))


class _Reader:
    """Holds a compile's records back until it is known how that compile ended."""

    def __init__(self) -> None:
        self.finished: list[TracedRecord] = []
        self._compiles = CompileReader()
        self._functions: dict[str, Frame] = {}
        self._test: str | None = None
        self._is_probed = False
        self._held: list[TracedRecord] = []
        self._broken: set[tuple[str, str | None]] = set()
        """The functions in which, or below which, anything was reported."""
        self._error_text = ""
        self._cause: TracedRecord | None = None
        """Why the compile failed."""
        self._failure = ""
        """The first line of the latest error, by which its other mentions are known."""

    def take(self, entry: dict[str, Any], payload: str) -> None:
        artifact = str(entry.get("artifact"))
        self._compiles.take(entry, payload)
        if isinstance(entry.get("compilation_metrics"), dict):
            self._on_metrics(entry)
        elif "dynamo_start" in entry or len(self._held) >= _MAX_HELD:
            self.end_compile()
        if "regtool_note" in artifact:
            with suppress(ValidationError):  # cut off
                self._on_note(_Note.model_validate_json(payload))
        elif "dynamo_error" in artifact:
            self._error_text = payload
        elif "dynamo_graph_break_reason" in artifact and (record := read_record(payload)):
            if self._cause and self._cause.place == record.place:
                self._cause.skipped_function |= record.skipped_function
            else:
                self._hold(record)

    def end_compile(self) -> None:
        # The process died between the error and its metrics.
        if self._error_text and not self._cause and (record := read_record(self._error_text)):
            self._blame(record)
        if self._cause and self._is_probed:
            self._cause.skipped_function = not self._cause.reached_program
        self.finished += self._held
        self._held, self._error_text, self._cause, self._failure = [], "", None, ""

    def _hold(self, record: Record) -> TracedRecord:
        record.frames = [each for each in record.frames if not _OUR_FRAME.search(each.path)]
        record.compile = None  # a trace tells more of it than an error's text does
        if record.messages:
            self._broken.update((x.path, x.function) for x in (*record.frames, record.place) if x)
        self._held.append(TracedRecord(**vars(record), test=self._test, is_probed=self._is_probed))
        return self._held[-1]

    def _blame(self, error: Record) -> TracedRecord:
        """Note why the compile failed. A break that ends one is written again, as its error."""
        logged = [each for each in self._held if each.kind == "logged-break"]
        is_again = (
            logged
            and error.kind not in ("internal-error", "backend-failure", "recompile-limit")
            and (error.place is None or error.place[:2] == (logged[-1].place or ())[:2])
        )
        self._cause = logged[-1] if is_again else self._hold(error)
        return self._cause

    def _on_metrics(self, entry: dict[str, Any]) -> None:
        metrics, frame_id = entry["compilation_metrics"], str(entry.get("frame_id"))
        if isinstance(line := metrics.get("co_firstlineno"), int):
            name = plain_function(str(metrics.get("co_name")))
            path = str(metrics.get("co_filename"))
            self._functions[frame_id] = Frame(path, line, name)
            if name != metrics.get("co_name") and not self._is_probed:
                self._require_break_in(path, name)
        function = self._functions.get(frame_id)
        attempt = self._compiles.finish(entry, function)
        reason = _first_line(str(metrics.get("recompile_reason") or "")).split("  #")[0]
        reason = re.sub(r"^[\d/_]+: ", "", reason).strip()
        error, message = str(metrics.get("fail_type") or ""), str(metrics.get("fail_reason") or "")
        if self._cause:
            if self._cause.reached_program and _first_line(message) == self._failure:
                return  # export's metrics come after the probe's note
            self.end_compile()
        # Metrics with neither code nor error are export's, which the probe counts.
        has_code = metrics.get("has_guarded_code", line is not None and not error)
        frame = Record("compiled-frame", named_place=function, skipped_function=not has_code)
        self._hold(frame).compile = attempt if function else None
        self._on_cudagraphs_reason(str(metrics.get("cudagraph_skip_reason") or ""), function)
        if error and _LIMIT.search(f"{error} {_first_line(message)}"):
            limit, attempt.was_refused = self._blame(limit_record(function, reason)), True
            limit.skipped_function = error != "FailOnRecompileLimitHit"
        else:
            if reason:
                self._hold(Record("recompile", named_place=function, detail=reason))
            if not error:
                return self.end_compile()
            text = self._error_text or f"torch._dynamo.exc.{error}: {message}"
            cause = self._blame(_error_record(error, message, text))
            user_line = metrics.get("fail_user_frame_lineno")
            if cause.place is None and isinstance(user_line, int):
                path = str(metrics.get("fail_user_frame_filename"))
                is_same_file = function and function.path == path
                owner = function.function if function and is_same_file else None
                cause.named_place = Frame(path, user_line, owner)
            elif function and (cause.place is None or cause.kind == "backend-failure"):
                cause.named_place = function
        self._failure = _first_line(message)

    def _require_break_in(self, path: str, function: str) -> None:
        """Report a lost break. Without the probe, torch drops what the locale cannot spell."""
        if self._broken.isdisjoint({(path, function), (path, None)}):
            why = f"{function} resumed after a break, whose record the trace lacks."
            self._hold(Record("unwatched", detail=f"{why} Use `regtool run`, or PYTHONUTF8=1."))

    def _on_cudagraphs_reason(self, reason: str, function: Frame | None) -> None:
        if reason and not self._is_probed:
            self._hold(_cudagraphs_record(reason))
        for record in self._held:
            if record.kind == "cudagraphs-skipped" and record.place is None:
                record.named_place = function

    def _on_note(self, note: _Note) -> None:
        if note.event == "cudagraphs":
            self._hold(_cudagraphs_record(note.message))
        elif note.event in ("recompiling", "called"):
            self._compiles.on_clock(note.clock, note.calls, note.guards)
        elif note.event == "repeated":
            self._compiles.on_repeat(note.repeat)
        elif note.event == "raised":
            self._on_raised(note)
        else:
            self.end_compile()
            if note.event == "started":
                self._test, self._is_probed = note.test, True
            elif note.event == "captured":
                self._hold(Record("compiled-frame"))
            elif note.event == "bypassed":
                self._hold(Record("uncompiled-method", frames=note.frames, detail=note.message))
            else:
                self._hold(Record("skipped-frame", [], None, note.frames, True, note.message))

    def _on_raised(self, note: _Note) -> None:
        if self._cause and (self._cause.reached_program or self._failure not in note.message):
            self.end_compile()
        record = _error_record(note.error, note.message, note.text)
        if not (record.messages and record.frames):
            record.frames = note.frames
        if record.kind == "internal-error" and _USER_CODE in note.text:
            # Such an error has the user's stack in its text alone.
            record.frames = stack(note.text.rpartition(_USER_CODE)[2]) or record.frames
        cause = self._cause or self._blame(record)
        if not cause.messages and not record.messages:
            cause.kind, cause.detail = record.kind, record.detail
            if cause.kind != "backend-failure" and record.frames:
                cause.named_place, cause.frames = None, record.frames
        cause.reached_program, cause.error_name = True, cause.error_name or note.error
        self._failure = _first_line(note.message)
