"""Sets a process up for a run of `regtool fix` or of `--payoff`, before its program starts."""

from __future__ import annotations

import functools
import importlib
import os
import random
import sys
import threading
from types import ModuleType
from typing import Any

from .. import internals, steady_warnings, stopping
from ..importing import after_import
from ..watching.notes import report_gap
from . import clock
from .journal import Journal, process_name


def _part(name: str) -> Any:
    """These import torch, so they have to wait for the program to do so."""
    return importlib.import_module(f".{name}", __package__)


def _drilling(journal: Journal, orders: dict[str, Any], course: Any) -> Any:
    """Returns what makes each call. `calls` has those to drill, each with any chosen scenarios."""
    drill, calls = _part(".drills.drill"), orders["calls"]
    # Another process may be waiting for the answer of one that the command has started.
    last = max(calls) if orders["is_alone"] and not orders["lines"] else None

    def on_call(unit: Any, args: Any, kwargs: Any) -> Any:
        if course.is_over():
            journal.stop(course.calls)
        course.calls += 1
        if course.calls in calls:
            write = functools.partial(journal.write, call=course.calls)
            drill.drill(
                *(unit.plain, unit.call, args, kwargs, write, orders["forcings"]),
                only=calls[course.calls],
                numbers=orders["numbers"],
                same_graph=orders["same_graph"],
            )
            write("drilled")
        if course.calls == last:
            journal.stop(course.calls)
        return unit.call(*args, **kwargs)

    drill.install(orders["operands"])
    return on_call


def _note_lines(journal: Journal, wanted: list[tuple[str, int]]) -> None:
    """Writes down each of these lines when it first runs."""
    waiting = {path: {line for other, line in wanted if other == path} for path, _ in wanted}
    real_path = functools.cache(os.path.realpath)

    def on_event(frame: Any, event: str, _: object) -> Any:
        lines = waiting.get(path := real_path(frame.f_code.co_filename), set())
        if event == "line" and frame.f_lineno in lines:
            lines.remove(frame.f_lineno)
            journal.write("line", path=path, line=frame.f_lineno)
        return on_event if lines else None

    threading.settrace(on_event)
    sys.settrace(on_event)


def install(orders: dict[str, Any]) -> None:
    rank = os.environ.get("RANK", "")
    seed = int(rank) if rank.isdecimal() else 0
    random.seed(seed)
    steady_warnings.install()
    stopping.install()
    clock.install(orders["is_second"])
    journal = Journal(orders["folder"])
    if orders["drill"]:
        os.environ.pop("TORCH_TRACE", None)  # nothing reads it, and it slows compiles
        if orders["drill"]["lines"]:
            _note_lines(journal, orders["drill"]["lines"])

    def seed_torch(torch: Any) -> None:
        torch.default_generator.manual_seed(seed)
        torch.cuda.manual_seed_all(seed)

    def watch_dynamo(dynamo: ModuleType) -> None:
        sys.modules["torch"].__dict__["_dynamo"] = dynamo  # the import is only about to bind it
        ends = orders["last_calls"]
        last_call = ends.get(process_name()) if ends else None
        course = _part(".watching.course").Course(
            orders["steps"], last_call, is_set=ends is not None
        )
        if orders["drill"]:
            on_call = _drilling(journal, orders["drill"], course)
        else:
            _part(".drills.precision").install()
            on_call = _part("calls").watch(journal, course, orders["rounds"])
        if orders["stage"]:
            _part("stages").install(journal, **orders["stage"])
        _part("interception").intercept(on_call, orders["units"], orders["uncompiled"])
        if orders["in_eager"]:
            sys.modules["torch"].compiler.set_stance("force_eager")

    for key in internals.FOR_COMPARING:
        internals.when_there(key, report_gap)
    after_import("torch", seed_torch)
    after_import("numpy.random", lambda module: module.seed(seed))
    after_import(internals.DYNAMO, watch_dynamo)
    # Inductor's own random numbers depend on where the graph is cut, which only `fix` changes.
    if not orders["stage"]:
        key = "random numbers of eager"
        internals.when_there(key, report_gap, lambda: internals.replace(key, lambda _: True))
