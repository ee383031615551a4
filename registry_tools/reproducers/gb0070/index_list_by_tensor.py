# /// script
# dependencies = ["torch<2.12"]
# ///
"""Indexing a Python list with a tensor.

The message speaks of several elements, but a tensor with one element breaks too, unless Dynamo
knows its value while tracing. It never knows the value of an input.
"""

import torch

noise_levels = [1.0, 0.5, 0.25]


@torch.compile(backend="eager")
def scale_input(sample, timestep):
    return sample * noise_levels[timestep]


result = scale_input(torch.ones(3), torch.tensor([1]))
