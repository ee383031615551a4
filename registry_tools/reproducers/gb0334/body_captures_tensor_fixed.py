"""Use a `torch.autocast` block.

It can use any tensor in scope, and export still turns it into the operator.
"""

import torch


@torch.compile(backend="eager")
def embed(x, weight):
    with torch.autocast("cpu", torch.bfloat16):
        return x @ weight


result = embed(torch.ones(2, 3), torch.ones(3, 3))
