"""Sets a process up for a run of `regtool fix`, before its program starts."""

from __future__ import annotations

import functools
import importlib
import os
import random
import sys
from types import ModuleType
from typing import Any

from . import internals, steady_warnings
from .importing import after_import
from .journal import Journal
from .notes import report_gap


def _part(name: str) -> Any:
    """These import torch, so they have to wait for the program to do so."""
    return importlib.import_module(f".{name}", __package__)


def _drill_calls(journal: Journal, orders: dict[str, Any], steps: int | None) -> None:
    """`calls` has the numbers of the calls to drill, each with any chosen scenarios."""
    drill, calls, count = _part("drill"), orders["calls"], 0
    # Another process may be waiting for the answer of one that the command has started.
    last = max(calls) if os.getppid() == orders["parent"] else None

    def on_call(function: Any, compiled: Any, args: Any, kwargs: Any) -> Any:
        nonlocal count
        if count == steps:
            journal.stop()
        count += 1
        if count in calls:
            write = functools.partial(journal.write, call=count)
            forcings, numbers = orders["forcings"], orders["numbers"]
            drill.drill(function, compiled, args, kwargs, write, forcings, calls[count], numbers)
            write("drilled")
        if count == last:
            journal.stop()
        return compiled(*args, **kwargs)

    drill.install(orders["operands"])
    _part("interception").intercept(on_call)


def install(orders: dict[str, Any]) -> None:
    rank = os.environ.get("RANK", "")
    seed = int(rank) if rank.isdecimal() else 0
    random.seed(seed)
    steady_warnings.install()
    if orders["drill"]:
        os.environ.pop("TORCH_TRACE", None)  # nothing reads it, and it slows compiles

    def seed_torch(torch: Any) -> None:
        torch.default_generator.manual_seed(seed)
        torch.cuda.manual_seed_all(seed)

    def watch_dynamo(dynamo: ModuleType) -> None:
        sys.modules["torch"].__dict__["_dynamo"] = dynamo  # the import is only about to bind it
        journal = Journal(orders["folder"])
        if orders["drill"]:
            _drill_calls(journal, orders["drill"], orders["steps"])
        else:
            _part("calls").watch(journal, orders["steps"])
            _part("graphs").watch(journal)
        if orders["in_eager"]:
            sys.modules["torch"].compiler.set_stance("force_eager")

    for key in internals.FOR_COMPARING:
        internals.when_there(key, report_gap)
    after_import("torch", seed_torch)
    after_import("numpy.random", lambda module: module.seed(seed))
    after_import(internals.DYNAMO, watch_dynamo)
    # Inductor's own random numbers depend on where the graph is cut.
    key = "random numbers of eager"
    internals.when_there(key, report_gap, lambda: internals.replace(key, lambda _: True))
