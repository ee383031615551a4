"""`python -I -S start_contained.py FOLDER COMMAND...` runs the command in that folder's layer."""

import importlib
import os
import sys

if __name__ == "__main__":
    sys.path.append(os.path.dirname(__file__))
    sys.exit(importlib.import_module("_regtool.entering.enter").run(sys.argv[1], sys.argv[2:]))
