"""Pass `bytes`.

Dynamo treats them as a constant, so each new value compiles the function again.
"""

import torch


@torch.compile(backend="eager")
def reduce(x, header):
    mode = str(header, "ascii")
    return x.sum() if mode == "sum" else x.mean()


result = reduce(torch.ones(3), b"sum")
