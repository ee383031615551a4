# /// script
# [tool.regtool]
# outcome = "compiled"
# compiles = 1
# ///
"""Marking dimension 0 as dynamic, then calling with a plain tensor.

A tensor with no marks asks for nothing, so the dynamic graph is reused. Only the input of the
first call needs the mark.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


first = torch.ones(4, 5)
torch._dynamo.mark_dynamic(first, 0)
double(first)

second = torch.ones(4, 5)
result = double(second)
