"""`start_worker.py do FOLDER` does the job in that folder, and `serve PIPES...` serves jobs."""

import gc
import importlib
import os
import sys

if __name__ == "__main__":
    gc.disable()  # until a job starts: looking for cycles takes a third of the time of the imports
    action, *arguments = sys.argv[1:]
    for package in os.environ.get("REGTOOL_HIDDEN", "").split():
        sys.modules[package] = None  # type: ignore[assignment]
    importlib.import_module("_regtool.worker.executed").start()
    if action == "serve":
        importlib.import_module("_regtool.worker.server").serve([*map(int, arguments)])
    importlib.import_module("_regtool.worker.job").do_job_and_exit(*arguments)
