"""Remove the debugging call.

The whole function is traced, including whatever the call was keeping out of the graph.
"""

import torch


@torch.compile(backend="eager")
def activate(x):
    x = x + 1
    return x.relu()


result = activate(torch.ones(3))
