"""Notes the block, function or loop that Dynamo traced over and over into one graph.

This only explains, so nothing is reported where a torch lacks a name, or where counting fails.
"""

from __future__ import annotations

import functools
import os
from collections.abc import Callable
from types import CodeType
from typing import Any

from .. import internals
from ..origins import origin_of
from .notes import note

_KINDS = ("block", "function", "loop")
"""Where several repeats cover about the same operators, the earliest kind here is named."""
_ABOUT_THE_SAME = 0.7
_LEAST_SHARE = 0.3
_LEAST_TIMES = 4
CO_GENERATOR = 0x20  # `inspect` has it, and is slow to import
_SLOT = "_regtool_counts"


class _Repeat:
    def __init__(self, kind: str, code: CodeType, line: int) -> None:
        self.kind, self.code, self.line = kind, code, line
        self.times, self.operators = 0, 0

    @property
    def is_worth_naming(self) -> bool:
        """Return False for a single operator, and for all of torch's own code but its layers."""
        path, layers = self.code.co_filename, os.path.join(internals.torch_folder(), "nn", "")
        is_layer = self.kind == "block" and path.startswith(layers)
        if origin_of(path) == "torch" and (not is_layer or path.endswith("container.py")):
            return False
        return self.times >= _LEAST_TIMES and (self.kind == "loop" or self.operators > self.times)


class _Graph:
    def __init__(self) -> None:
        self.operators = 0
        self.repeats: dict[tuple[int, int], _Repeat] = {}
        """The key is the identity of the code, and the instruction at which a loop begins."""


class _Call:
    def __init__(self) -> None:
        self.is_counted, self.instruction = False, 0
        self.loops: dict[int, int] = {}
        """Each loop maps to the number of operators in the graph when its latest turn began."""


def _counts(owner: Any, make: Callable[[], Any]) -> Any:
    """Return the counts kept on this object of torch's, which go as a compile restarts or ends."""
    return vars(owner).get(_SLOT) or vars(owner).setdefault(_SLOT, make())


def _on_node(tracer: Any, op: str, *_: object, **__: object) -> None:
    if not op.startswith("call_"):
        return
    graph = _counts(tracer.output_graph, _Graph)
    graph.operators += 1
    calls, translator = [], tracer.output_graph.current_tx
    while translator is not None:
        calls.append(translator)
        translator = getattr(translator, "parent", None)
    # A recursive function counts once, by its outermost call.
    outermost: dict[int, Any] = {}
    for each in reversed(calls):
        outermost.setdefault(id(each.f_code), each)
    for identity, each in outermost.items():
        code, call = each.f_code, _counts(each, _Call)
        if (repeat := graph.repeats.get((identity, 0))) is None:
            kind = "block" if code.co_name == "forward" else "function"
            repeat = graph.repeats[identity, 0] = _Repeat(kind, code, code.co_firstlineno)
        repeat.operators += 1
        if not call.is_counted:
            repeat.times += 1
            call.is_counted = True


def _on_operand(translator: Any) -> None:
    """Count a turn of a loop, which takes an operand each time that it advances its iterator."""
    instruction = translator.current_instruction
    call, here = _counts(translator, _Call), translator.instruction_pointer
    before, call.instruction = call.instruction, here
    # Between a generator's turns, its consumer adds operators too.
    if instruction.opname != "FOR_ITER" or translator.f_code.co_flags & CO_GENERATOR:
        return
    graph, code = _counts(translator.output, _Graph), translator.f_code
    added = graph.operators - call.loops.get(here, graph.operators)
    call.loops[here] = graph.operators
    if added and before > here:
        line = getattr(getattr(instruction, "positions", None), "lineno", None)
        new = _Repeat("loop", code, line or translator.lineno)
        repeat = graph.repeats.setdefault((id(code), here), new)
        repeat.times += 1
        repeat.operators += added


def _on_graph(output: Any) -> None:
    graph = _counts(output, _Graph)
    found = [each for each in graph.repeats.values() if each.is_worth_naming]
    most = max((each.operators for each in found), default=0)
    least = max(most * _ABOUT_THE_SAME, graph.operators * _LEAST_SHARE)
    if found := [each for each in found if each.operators >= least]:
        best = min(found, key=lambda each: (_KINDS.index(each.kind), -each.operators))
        name = getattr(best.code, "co_qualname", best.code.co_name)
        repeat = {
            "kind": best.kind,
            "name": name.removesuffix(".forward") if best.kind == "block" else name,
            "path": best.code.co_filename,
            "line": best.line,
            "times": best.times,
            "share": round(min(best.operators / graph.operators, 1), 2),
        }
        note("repeated", repeat=repeat)


def _preceded(count: Callable[..., None], function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def counting(*arguments: Any, **options: Any) -> Any:
        try:  # noqa: SIM105 (`suppress` is too slow for each operand)
            count(*arguments, **options)
        except Exception:
            pass
        return function(*arguments, **options)

    return counting


def install() -> None:
    """Hook functions that return at once, so that no frame of ours stays in a compile's stack."""
    hooks: dict[str, Callable[..., None]] = {
        "add a node": _on_node,
        "take an operand": _on_operand,
        "finish a graph": _on_graph,
    }
    for key, count in hooks.items():
        wrap = functools.partial(internals.replace, key, functools.partial(_preceded, count))
        internals.when_there(key, lambda _: None, wrap)
