"""Do it in the caller, between steps.

The results are the same. Memory inside a graph is planned by the compiler, so these calls could
not have helped there.
"""

import gc

import torch


@torch.compile(backend="eager")
def step(x):
    y = x.sin()
    return y * 2


result = step(torch.ones(3))
gc.collect()
torch.cuda.empty_cache()
