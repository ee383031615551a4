# /// script
# [tool.regtool]
# contrived = true
# ///
"""Asking for a break with `comptime.graph_break()`.

`comptime` is a private debugging aid that runs callbacks while Dynamo traces. The call does
nothing in eager, so it is easy to leave behind once the bug is found.
"""

import torch
from torch._dynamo.comptime import comptime


@torch.compile(backend="eager")
def activate(x):
    x = x + 1
    comptime.graph_break()
    return x.relu()


result = activate(torch.ones(3))
