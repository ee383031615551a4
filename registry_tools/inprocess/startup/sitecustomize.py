"""Starts the probe, then the `sitecustomize` that this file hides, then any hooks."""

import importlib
import importlib.machinery
import importlib.util
import sys


def _start() -> None:
    importlib.import_module("_regtool.watching.probe").install()
    try:
        hidden = importlib.machinery.PathFinder.find_spec(__name__)
        if hidden and hidden.loader:
            sys.modules[__name__] = module = importlib.util.module_from_spec(hidden)
            hidden.loader.exec_module(module)
    finally:
        importlib.import_module("_regtool.importing").install_hooks()


if __name__ == "sitecustomize":
    _start()
