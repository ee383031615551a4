# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Read the seed outside, and pass in the number.

The compiled function no longer sees the generator, so it misses any later change to it.
"""

import torch


@torch.compile(backend="eager")
def double_with_seed(x, seed):
    return x * 2, seed


result = double_with_seed(torch.ones(3), torch.Generator().manual_seed(7).initial_seed())
