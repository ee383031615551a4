"""Sets a process up for a run of `regtool fix` or of `--payoff`, before its program starts."""

from __future__ import annotations

import functools
import os
import random
import sys
import threading
from typing import Any

from .. import internals, steady_warnings, stopping
from ..importing import after_import
from ..watching.notes import report_gap
from . import clock
from .journal import Journal, process_name


def _compile_to_stage(journal: Journal, backend: str | None, settings: list[str]) -> None:
    """Apply the settings, and put `backend` in place of the program's, unless that does less."""
    exec("\n".join(settings), {})
    hand_over = internals.get("hand to the backend")

    def hand_to_stage(output: Any, *args: Any, **kwargs: Any) -> Any:
        own = str(getattr(output.compiler_fn, "__name__", ""))
        journal.write("backend", name=own)
        if backend and own != "eager":
            output.compiler_fn = internals.get("find a backend")(backend)
        return hand_over(output, *args, **kwargs)

    internals.replace("hand to the backend", lambda _: hand_to_stage)


def _drilling(journal: Journal, orders: dict[str, Any], course: Any) -> Any:
    """Return what makes each call, and first drills it if its number is among the `calls`."""
    from ..drills import drill

    calls = orders["calls"]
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
    """Write down each of these lines when it first runs."""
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
    """Seed the process, and observe or drill its compiled calls as the orders say."""
    rank = os.environ.get("RANK", "")
    seed = int(rank) if rank.isdecimal() else 0
    random.seed(seed)
    steady_warnings.install()
    stopping.install()
    if orders["is_second"]:
        clock.install()
    journal = Journal(orders["folder"])
    if orders["drill"]:
        os.environ.pop("TORCH_TRACE", None)  # nothing reads it, and it slows compiles
        if orders["drill"]["lines"]:
            _note_lines(journal, orders["drill"]["lines"])

    def seed_torch(torch: Any) -> None:
        torch.default_generator.manual_seed(seed)
        torch.cuda.manual_seed_all(seed)

    def watch_dynamo(_: object) -> None:
        # These import torch, so they have had to wait for the program to do so.
        from ..drills import precision
        from ..watching.course import Course
        from . import calls, interception

        ends = orders["last_calls"]
        last_call = ends.get(process_name()) if ends else None
        course = Course(orders["steps"], last_call, is_set=ends is not None)
        if orders["drill"]:
            on_call = _drilling(journal, orders["drill"], course)
        else:
            precision.install()
            on_call = calls.watch(journal, course, orders["rounds"])
        if orders["stage"]:
            _compile_to_stage(journal, **orders["stage"])
        interception.intercept(on_call, orders["units"], orders["uncompiled"])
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
