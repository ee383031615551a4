# /// script
# dependencies = ["torch>=2.12"]
# [tool.regtool]
# example-of = [
#   "shape:number-indexes shape:looks-up origin:user",
#   "shape:looks-up !call:item|int|float|bool !shape:slices",
# ]
# ///
"""Indexing a Python list with a tensor.

A list takes only a Python integer as an index, so the tensor's value is read out by a hidden
`.item()`. Indexing an `nn.ModuleList` with a tensor does the same.
"""

import torch

noise_levels = [1.0, 0.5, 0.25]


@torch.compile(backend="eager")
def scale_input(sample, timestep):
    return sample * noise_levels[timestep]


result = scale_input(torch.ones(3), torch.tensor([1]))
