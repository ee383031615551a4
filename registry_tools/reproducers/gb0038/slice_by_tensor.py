# /// script
# dependencies = ["torch<2.10"]
# ///
"""Slicing with a bound that is a tensor.

The bound decides the shape of the result, and its value is not known while tracing. It is common
with cache positions and sequence lengths.
"""

import torch


@torch.compile(backend="eager")
def mean_so_far(cache, length):
    return cache[:length].mean()


result = mean_so_far(torch.arange(8.0), torch.tensor(3))
