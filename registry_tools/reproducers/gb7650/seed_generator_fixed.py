"""Seed the generator and draw from it outside, and pass in the numbers.

The draw runs in eager, so it is not fused with what uses it.
"""

import torch

generator = torch.Generator()


@torch.compile(backend="eager")
def add_noise(x, noise):
    return x + noise


generator.manual_seed(0)
result = add_noise(torch.ones(3), torch.randn(3, generator=generator))
