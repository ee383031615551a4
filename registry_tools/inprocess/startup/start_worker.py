"""`start_worker.py FOLDER` does the job in that folder. With no argument it serves jobs."""

import importlib
import json
import os
import sys

if __name__ == "__main__":
    importlib.import_module("_regtool.worker.executed").start()
    if len(sys.argv) > 1:
        with open(os.path.join(sys.argv[1], "job.json"), encoding="utf-8") as file:
            for package in json.load(file)["hidden_packages"]:
                sys.modules[package] = None  # type: ignore[assignment]
        importlib.import_module("_regtool.worker.job").do_job_and_exit(sys.argv[1])
    else:
        importlib.import_module("_regtool.worker.server").serve()
