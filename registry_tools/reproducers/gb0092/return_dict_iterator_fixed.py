"""Return the dictionary, and iterate in the caller.

The tensor work is compiled as before; only the iteration moves.
"""

import torch


@torch.compile(backend="eager")
def metrics(x):
    return {"mean": x.mean(), "max": x.max()}


result = list(metrics(torch.arange(3.0)).items())
