# /// script
# [tool.regtool]
# outcome = "compiled"
# compiles = 1
# ///
"""Marking dimensions 0 and 1 as dynamic, then calling with only 1 marked.

Marks need not match exactly. A graph that is dynamic in both dimensions satisfies a call that asks
for one of them, so it is reused.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


first = torch.ones(4, 5)
torch._dynamo.mark_dynamic(first, [0, 1])
double(first)

second = torch.ones(4, 5)
torch._dynamo.mark_dynamic(second, 1)
result = double(second)
