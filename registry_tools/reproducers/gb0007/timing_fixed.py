# /// script
# [tool.regtool]
# changes = "The time is that of the whole call, with any compilation."
# ///
"""Time the call from the outside.

You get one figure for the whole function; use `torch.profiler` for its parts. Leave out the first
call, which includes compilation, and on a GPU call `torch.cuda.synchronize()` before each reading.
"""

import time

import torch

durations = []


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    loss = (prediction - target).square().mean()
    return loss


start = time.perf_counter()
loss = compute_loss(torch.ones(3), torch.zeros(3))
durations.append(time.perf_counter() - start)
result = loss, len(durations)
