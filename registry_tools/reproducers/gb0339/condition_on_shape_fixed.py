# /// script
# [tool.regtool]
# changes = "An input that requires a gradient is no longer an error."
# ///
"""Use a Python `while` for a loop over shapes.

Dynamo unrolls it, so the graph has a copy of the body for each iteration and is compiled again when
their number changes.
"""

import torch


@torch.compile(backend="eager")
def pairwise_sum(x):
    while len(x) > 1:
        x = x[::2] + x[1::2]
    return x


result = pairwise_sum(torch.arange(8.0))
