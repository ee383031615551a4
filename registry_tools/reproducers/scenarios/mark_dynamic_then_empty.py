# /// script
# [tool.regtool]
# outcome = "compiled"
# compiles = 1
# ///
"""Marking dimension 0 as dynamic, then calling with an empty list of marks.

`mark_dynamic(x, [])` is the same as leaving `x` unmarked. It does not ask for a static graph, so
the dynamic one is reused.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


first = torch.ones(4, 5)
torch._dynamo.mark_dynamic(first, 0)
double(first)

second = torch.ones(4, 5)
torch._dynamo.mark_dynamic(second, [])
result = double(second)
