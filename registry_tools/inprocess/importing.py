"""The one import hook. It acts on a module once the program has imported it.

To import it here would be too early: a program may set variables first, and most of its helper
processes never need torch.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

_Action = Callable[[Any], object]
_actions: dict[str, list[_Action]] = {}


class _Finder:
    """Leaves the finding to the others."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name not in _actions:
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (each.find_spec(name, path, target) for each in later if hasattr(each, "find_spec"))
        spec: Any = next(filter(None, specs), None)
        if spec and getattr(spec.loader, "name", None) == name:  # a loader of this module alone
            execute = spec.loader.exec_module

            def execute_and_act(module: object) -> None:
                execute(module)
                for action in _actions[name]:
                    action(module)

            spec.loader.exec_module = execute_and_act
        return spec


def after_import(name: str, action: _Action) -> None:
    """At once, where it has been imported already."""
    if not _actions:
        sys.meta_path.insert(0, _Finder())
    _actions.setdefault(name, []).append(action)
    if name in sys.modules:
        action(sys.modules[name])
