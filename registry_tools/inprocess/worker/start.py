"""Loads `inprocess` as a package of its own, so that nothing else of regtool is imported.

`start.py FOLDER` does the job in that folder; with no argument it serves jobs by forking.
"""

import importlib
import importlib.util
import json
import os
import sys

if __name__ == "__main__":
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != os.path.realpath(here)]
    spec = importlib.util.spec_from_file_location(
        "_regtool", os.path.dirname(here) + "/__init__.py"
    )
    assert spec is not None
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    importlib.import_module("_regtool.worker.executed").start()
    if len(sys.argv) > 1:
        with open(os.path.join(sys.argv[1], "job.json"), encoding="utf-8") as file:
            for package in json.load(file)["hidden_packages"]:
                sys.modules[package] = None  # type: ignore[assignment]
        importlib.import_module("_regtool.worker.job").do_job_and_exit(sys.argv[1])
    else:
        importlib.import_module("_regtool.worker.server").serve()
