# /// script
# [tool.regtool]
# outcome = "compiled"
# compiles = 2
# example-of = ["changed:mark changed:marks"]
# ///
"""Compiling with a plain tensor, then calling with dimension 0 marked.

The first graph is static, so it cannot honour the mark, and the same shape compiles again. Mark
the tensor before the first call to compile once.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


first = torch.ones(4, 5)
double(first)

second = torch.ones(4, 5)
torch._dynamo.mark_dynamic(second, 0)
result = double(second)
