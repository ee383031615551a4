"""Sets a process up for a trial, before its program starts."""

from __future__ import annotations

import importlib
import os
import random
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from . import overlay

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


def begin(orders: dict[str, Any]) -> None:
    overlay.install(orders["overlay"])
    rank = os.environ.get("RANK", "")
    seed = int(rank) if rank.isdecimal() else 0
    random.seed(seed)

    def seed_torch(torch: Any) -> None:
        torch.default_generator.manual_seed(seed)
        torch.cuda.manual_seed_all(seed)

    def watch_dynamo(dynamo: ModuleType) -> None:
        sys.modules["torch"].__dict__["_dynamo"] = dynamo  # the import is only about to bind it
        journal = importlib.import_module(".journal", __package__).Journal(orders["folder"], seed)
        importlib.import_module(".calls", __package__).watch(journal, orders["steps"])
        importlib.import_module(".graphs", __package__).watch(journal)
        exec("\n".join(orders["settings"]), {})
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
