"""A tensor on the CPU.

A CUDA graph records only the GPU's work. This ran on a CPU with `backend="cudagraphs"`, which makes
that check without a GPU. The result is right, and only the warning tells.
"""

import torch


@torch.compile(backend="cudagraphs")
def scale(x):
    return x * 2


result = scale(torch.ones(3))
