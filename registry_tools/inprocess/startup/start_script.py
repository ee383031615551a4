"""`python start_script.py SCRIPT ARGUMENTS...` runs the script as `python` itself would.

But it opens the script with `io.open_code`, which `layer.stand_ins` has replaced.
"""

import builtins
import io
import os
import sys
import types

if __name__ == "__main__":
    del sys.argv[0]
    path = os.path.abspath(sys.argv[0])
    if not getattr(sys.flags, "safe_path", False):
        sys.path[0] = os.path.dirname(os.path.realpath(path))
    sys.modules["_regtool_start"] = sys.modules["__main__"]
    sys.modules["__main__"] = main = types.ModuleType("__main__")
    vars(main).update(__file__=path, __builtins__=builtins)
    with io.open_code(path) as file:
        text = file.read()
    exec(compile(text, path, "exec", dont_inherit=True), vars(main))
