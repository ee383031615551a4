# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Timing a step inside a compiled function.

A clock read has no place in a graph, whose operations may be reordered or fused. Each read splits
the function, so the timing changes what is being timed.
"""

import time

import torch


@torch.compile(backend="eager")
def double(x):
    start = time.perf_counter()
    y = x * 2
    return y, time.perf_counter() - start


y, seconds = double(torch.ones(3))
result = y, seconds >= 0
