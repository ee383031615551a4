"""Runs regtool's hooks: as Python starts, and once the program has imported a module.

To import that module here would be too early: a program may set variables first, and most of its
helper processes never need torch.
"""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Callable
from typing import Any

_Action = Callable[[Any], object]
_actions: dict[str, list[_Action]] = {}


class _Finder:
    """Lets the other finders find a module, and has the actions follow its execution."""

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
                parent, _, last = name.rpartition(".")
                if parent:  # the import is only about to bind it, and an action may need it
                    vars(sys.modules[parent])[last] = module
                for action in _actions[name]:
                    action(module)

            spec.loader.exec_module = execute_and_act
        return spec


def after_import(name: str, action: _Action) -> None:
    """Call `action` with the module once it is imported, or at once if it already is."""
    if not _actions:
        sys.meta_path.insert(0, _Finder())
    _actions.setdefault(name, []).append(action)
    if name in sys.modules:
        action(sys.modules[name])


def install_hooks() -> None:
    """Call `install` of each module that the file `REGTOOL_STARTUP` names, with its arguments."""
    # A process that outlives the run may start another once the file is gone.
    if os.path.exists(path := os.environ.get("REGTOOL_STARTUP", "")):
        from ast import literal_eval

        with open(path, encoding="ascii") as file:
            hooks = literal_eval(file.read())
        for name, arguments in hooks:
            importlib.import_module(f".{name}", __package__).install(*arguments)
