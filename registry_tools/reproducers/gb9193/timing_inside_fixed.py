# /// script
# [tool.regtool]
# changes = "The time is that of the whole call, with any compilation."
# ///
"""Time the compiled call from outside.

You get one figure for the whole call, and the first includes compilation. On a GPU, synchronize
before each read.
"""

import time

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


start = time.perf_counter()
y = double(torch.ones(3))
seconds = time.perf_counter() - start
result = y, seconds >= 0
