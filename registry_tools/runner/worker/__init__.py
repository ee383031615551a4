"""The code that runs in the interpreter of `--python`.

That interpreter has torch and need not have regtool, and it may be as old as torch allows. So
these modules import only torch, the standard library and each other, and avoid newer syntax.
"""
