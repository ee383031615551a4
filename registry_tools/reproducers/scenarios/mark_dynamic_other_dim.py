# /// script
# [tool.regtool]
# outcome = "compiled"
# compiles = 2
# ///
"""Marking dimension 0 as dynamic, then calling with dimension 1 marked.

The shapes are equal, yet it compiles again. A call's marks must be a subset of those that the
graph was compiled with, and the first graph has dimension 1 fixed.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


first = torch.ones(4, 5)
torch._dynamo.mark_dynamic(first, 0)
double(first)

second = torch.ones(4, 5)
torch._dynamo.mark_dynamic(second, 1)
result = double(second)
