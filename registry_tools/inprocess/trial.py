"""Sets a process up for a run of `regtool fix`, before its program starts."""

from __future__ import annotations

import functools
import importlib
import os
import random
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from . import steady_warnings
from .journal import Journal

_Action = Callable[[Any], None]


class _AfterImport:
    """Acts on a module once the program has imported it. Importing it here would be too early:
    a program may set variables first, and most of its helper processes never need torch."""

    def __init__(self, actions: dict[str, _Action]) -> None:
        self._actions = actions

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name not in self._actions:
            return None
        others = (each for each in sys.meta_path if each is not self and hasattr(each, "find_spec"))
        spec: Any = next(
            filter(None, (each.find_spec(name, path, target) for each in others)), None
        )
        if spec and getattr(spec.loader, "name", None) == name:
            execute = spec.loader.exec_module

            def execute_and_act(module: ModuleType) -> None:
                execute(module)
                self._actions[name](module)

            spec.loader.exec_module = execute_and_act
        return spec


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
            drill.drill(function, compiled, args, kwargs, write, orders["forcings"], calls[count])
            write("drilled")
        if count == last:
            journal.stop()
        return compiled(*args, **kwargs)

    drill.install(orders["operands"])
    _part("interception").intercept(on_call)


def begin(orders: dict[str, Any]) -> None:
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
            dynamo.set_stance("force_eager")

    actions: dict[str, _Action] = {
        "torch": seed_torch,
        "numpy.random": lambda module: module.seed(seed),
        "torch._dynamo": watch_dynamo,
        # Inductor's own random numbers depend on where the graph is cut.
        "torch._inductor.config": lambda config: setattr(config, "fallback_random", True),
    }
    sys.meta_path.insert(0, _AfterImport(actions))
