# /// script
# [tool.regtool]
# example-of = [
#   "shape:number-shown !shape:raises !shape:assert !shape:number-tested",
#   "shape:logs call:item|float|int",
# ]
# mended-by = "in-graph"
# ///
"""Reading a number out of a tensor, only to log it.

Both the `.item()` and the logging call break the graph.
"""

import torch


@torch.compile(backend="eager")
def step(x):
    loss = x.square().mean()
    print(f"loss {loss.item():.3f}")
    return loss * 2


result = step(torch.ones(3))
