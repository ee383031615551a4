"""Starts the probe, then the `sitecustomize` that this file hides, then any start-up code."""

import importlib
import importlib.machinery
import importlib.util
import os
import sys


def _start() -> None:
    importlib.import_module("regtool_probe").install()
    here = os.path.dirname(__file__)
    sys.path[:] = [folder for folder in sys.path if folder != here]
    try:
        hidden = importlib.machinery.PathFinder.find_spec(__name__)
        if hidden and hidden.loader:
            sys.modules[__name__] = module = importlib.util.module_from_spec(hidden)
            hidden.loader.exec_module(module)
    finally:
        if path := os.environ.get("REGTOOL_STARTUP"):
            with open(path, "rb") as file:
                exec(compile(file.read(), path, "exec"), {"__name__": "regtool_startup"})


if __name__ == "sitecustomize":
    _start()
