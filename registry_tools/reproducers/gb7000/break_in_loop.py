# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# mended-by = "in-graph"
# ///
"""A graph break inside a loop.

Dynamo unrolls loops and cannot resume in the middle of one, so the whole function runs in eager.
This id is a consequence: the break reported before it, here the `print`, is the one to remove.
"""

import torch


@torch.compile(backend="eager")
def refine(x):
    for step in range(3):
        x = x * 2 + 1
        print("step", step)
    return x


result = refine(torch.ones(3))
