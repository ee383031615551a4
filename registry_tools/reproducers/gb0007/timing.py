# /// script
# dependencies = ["torch<2.15"]
# [tool.regtool]
# first = true
# example-of = [
#   "named:time|perf_counter*|monotonic call:time|time_ns|perf_counter*|monotonic|process_time",
# ]
# ///
"""Timing a step from the inside.

`time.perf_counter` is a C function, with no bytecode for Dynamo to follow, so each reading ends a
graph. The timer thus changes what it measures.
"""

import time

import torch

durations = []


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    start = time.perf_counter()
    loss = (prediction - target).square().mean()
    durations.append(time.perf_counter() - start)
    return loss


loss = compute_loss(torch.ones(3), torch.zeros(3))
result = loss, len(durations)
