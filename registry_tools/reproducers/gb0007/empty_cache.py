# /// script
# [tool.regtool]
# example-of = [
#   "named:*empty_cache|*emptyCache|collect|*memory_allocated|*memory_reserved|*memory_stats",
# ]
# ///
"""Freeing or measuring memory inside a compiled step.

`torch.cuda.empty_cache()` and `gc.collect()` act on the allocator, which a graph knows nothing of.
"""

import gc

import torch


@torch.compile(backend="eager")
def step(x):
    y = x.sin()
    gc.collect()
    torch.cuda.empty_cache()
    return y * 2


result = step(torch.ones(3))
