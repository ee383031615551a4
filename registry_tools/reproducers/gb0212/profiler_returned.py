"""Returning a profiler from a compiled function.

Dynamo ignores a profiler that is opened in compiled code, so it has no real object to give back.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    with torch.profiler.profile() as profiler:
        y = x * 2
    return y, profiler


result, profiler = double(torch.ones(3))
