# /// script
# [tool.regtool]
# example-of = ["named:genericpath|stat|exists|isfile|isdir|getcwd|find_spec"]
# ///
"""Asking the file system a question whose answer never changes.

Dynamo follows `os.path.exists` down to `os.stat`, a C function that it cannot trace. Checks for an
optional kernel or a config file often sit deep in a library's `forward`.
"""

import os

import torch
import torch.nn.functional as F


@torch.compile(backend="eager")
def activate(x):
    exact = os.path.exists("exact_gelu.flag")
    return F.gelu(x, approximate="none" if exact else "tanh")


result = activate(torch.arange(3.0))
