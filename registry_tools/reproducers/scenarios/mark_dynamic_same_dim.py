# /// script
# [tool.regtool]
# outcome = "compiled"
# compiles = 1
# ///
"""Marking dimension 0 as dynamic at both calls.

A mark is kept on the tensor object, and the guard compares it with the marks seen at compile time.
They are equal here, so the graph is reused.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


first = torch.ones(4, 5)
torch._dynamo.mark_dynamic(first, 0)
double(first)

second = torch.ones(4, 5)
torch._dynamo.mark_dynamic(second, 0)
result = double(second)
