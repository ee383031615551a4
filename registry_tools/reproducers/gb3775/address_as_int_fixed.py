# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool.other-data]
# "combine(x, x)" = ["combine(x, x * 3)", "combine(x, x.view(3))", "combine(x, x[:1])"]
# ///
"""Compare the addresses without converting them.

Dynamo can answer this for one tensor passed twice; it may still break the graph for others.
"""

import torch


@torch.compile(backend="eager")
def combine(x, y):
    if x.data_ptr() == y.data_ptr():
        return x * 2
    return x + y


x = torch.ones(3)
result = combine(x, x)
