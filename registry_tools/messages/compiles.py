"""Gathering what a trace tells of each compile: its cost, its caller and its failed guards."""

import json
import re
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ValidationError

from registry_tools.inprocess.watching.guard_text import FailedGuard, read_guard, without_scope
from registry_tools.messages.costs import CostReader
from registry_tools.messages.frames import outside_torch, plain_function
from registry_tools.messages.model import Clock, Compile, Frame, Repeat

ENTRIES = (
    "str|create_symbol|symbolic_shape_specialization|(?:bwd_)?compilation_metrics(?:_runtime)?"
)
_MAX_SYMBOLS = 200


class _TracedFrame(BaseModel):
    filename: int
    line: int
    name: str
    loc: str | None = None


class _Part(BaseModel):
    """What is read of an entry's own part, whichever kind it is."""

    stack: list[_TracedFrame] | None = None
    user_stack: list[_TracedFrame] | None = None
    source: str = ""
    sources: list[str] = []
    duration_us: float | None = None
    structured_logging_overhead_us: float | None = None

    @property
    def seconds(self) -> float | None:
        """The duration, less what writing the trace took."""
        overhead = self.structured_logging_overhead_us or 0
        return None if self.duration_us is None else max(self.duration_us - overhead, 0) / 1e6


class CompileReader:
    """Gathers the compiles of one process."""

    def __init__(self) -> None:
        self._files: dict[int, str] = {}
        self._clocks: dict[int, Clock] = {}
        self._ended: dict[str, Compile] = {}
        self._open, self._stack = Compile(), list[Frame]()
        self._costs = CostReader()

    def _frames(self, stack: list[_TracedFrame] | None) -> list[Frame]:
        return outside_torch(
            [
                Frame(self._files[x.filename], x.line, plain_function(x.name), x.loc or "")
                for x in stack or ()
                if x.filename in self._files
            ]
        )

    def take(self, entry: dict[str, Any], payload: str) -> None:
        name, value = next(iter(entry.items()))
        match name, value:
            case "str", [str(path), int(number)]:
                self._files[number] = path
            case "artifact", {"name": "recompile_reasons"}:
                self._open = Compile(guards=[read_guard(each) for each in _reasons(payload)])
            case "artifact", {"name": str(artifact)}:
                self._costs.take(artifact, payload)
            case _, dict():
                self._costs.take(name, payload)
                with suppress(ValidationError):
                    self._take_part(name, _Part.model_validate(value), entry)

    def _take_part(self, name: str, part: _Part, entry: dict[str, Any]) -> None:
        if name == "dynamo_start":
            self._stack = self._frames((part.stack or [])[:-1])
            self._costs, self._open.repeat = CostReader(), None
        elif name == "create_symbol" and len(self._open.symbols) < _MAX_SYMBOLS:
            self._open.symbols.append(without_scope(part.source))
        elif name == "symbolic_shape_specialization":
            for place in self._frames(part.user_stack)[-1:]:
                self._open.fixed |= dict.fromkeys(map(without_scope, part.sources), place)
        elif name == "compilation_metrics":
            self._open.seconds = part.seconds
            self._add_costs(self._open, name, part, entry)
        elif "compilation_metrics" in name and (ended := self._ended.get(_compile_id(entry))):
            ended.seconds = (ended.seconds or 0) + (part.seconds or 0)  # a backward pass's
            self._add_costs(ended, name, part, entry)

    def _add_costs(self, found: Compile, name: str, part: _Part, entry: dict[str, Any]) -> None:
        self._costs.add_to(found, name, entry[name], part.seconds or 0)
        if not name.endswith("_runtime"):  # those may come in the middle of a compile
            self._costs = CostReader()

    def on_repeat(self, repeat: Repeat | None) -> None:
        self._open.repeat = repeat

    def on_clock(self, number: int, calls: int, guards: list[FailedGuard] | None) -> None:
        """Note how many calls have ended. With `guards`, a recompile begins."""
        clock = self._clocks.setdefault(number, Clock())
        clock.calls = calls
        if guards is not None:
            self._open.guards, self._open.clock, self._open.call = guards, clock, calls

    def finish(self, entry: dict[str, Any], function: Frame | None) -> Compile:
        """Return the compile that this entry of metrics ends."""
        metrics, found, stack = entry["compilation_metrics"], self._open, self._stack
        self._open, self._stack, self._ended[_compile_id(entry)] = Compile(), [], found
        number = entry.get("frame_compile_id")
        found.process, found.number = self, number if isinstance(number, int) else None
        found.frame_id = frame_id if isinstance(frame_id := entry.get("frame_id"), int) else None
        found.is_resumed = bool(function and function.function != metrics.get("co_name"))
        found.is_static = '"automatic_dynamic_shapes": false' in str(metrics.get("dynamo_config"))
        if not found.guards and (reason := metrics.get("recompile_reason")):
            found.guards = [read_guard(str(reason))]
        marks = re.findall(r"You marked .*", str(metrics.get("fail_reason")))
        found.guards = [x for x in map(read_guard, marks) if x.kind == "mark"] or found.guards
        own = function and (function.path, function.function)
        found.callers = [x for x in stack if (x.path, x.function) != own and _is_program(x)]
        return found


def _is_program(frame: Frame) -> bool:
    return not re.search(r"registry_tools.inprocess.|^<|[/\\]contextlib\.py$", frame.path)


def _compile_id(entry: dict[str, Any]) -> str:
    return f"{entry.get('frame_id')}/{entry.get('frame_compile_id')}"


def _reasons(payload: str) -> list[str]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(payload), list):
            return list(map(str, found))
    return [payload]
