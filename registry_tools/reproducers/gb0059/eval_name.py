# /// script
# [tool.regtool]
# example-of = ["named:eval"]
# ///
"""Turning a name from a config into a function with `eval`.

Dynamo does not trace `eval` or `exec`, even of a constant string.
"""

import torch
import torch.nn.functional as F


@torch.compile(backend="eager")
def activate(x, name):
    return eval(f"F.{name}")(x) + F.relu(x)


result = activate(torch.arange(3.0), "gelu")
