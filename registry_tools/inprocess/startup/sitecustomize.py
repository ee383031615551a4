"""Starts the probe, then the `sitecustomize` that this file hides, then any hooks."""

import importlib
import importlib.machinery
import importlib.util
import os
import sys


def _start() -> None:
    importlib.import_module("_regtool.watching.probe").install()
    try:
        hidden = importlib.machinery.PathFinder.find_spec(__name__)
        if hidden and hidden.loader:
            sys.modules[__name__] = module = importlib.util.module_from_spec(hidden)
            hidden.loader.exec_module(module)
    finally:
        # A process that outlives the run may start another once the file is gone.
        if os.path.exists(path := os.environ.get("REGTOOL_STARTUP", "")):
            from ast import literal_eval

            with open(path, encoding="ascii") as file:
                for name, arguments in literal_eval(file.read()):
                    importlib.import_module(f"_regtool.{name}").install(*arguments)


if __name__ == "sitecustomize":
    _start()
