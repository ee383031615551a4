"""Seed before the call.

That is the same only if nothing in the function drew random numbers before the seeding. Inductor
draws other numbers than eager from the same seed, unless `torch._inductor.config.fallback_random`
is set.
"""

import torch


@torch.compile(backend="eager")
def add_noise(image):
    return image + 0.1 * torch.randn_like(image)


torch.manual_seed(1234)
result = add_noise(torch.ones(3))
