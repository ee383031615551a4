# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Giving a parameter a new shape by assigning to `.data`.

The backward graph is built for the shapes that the inputs had on entry, so a trainable input may
not change its shape midway. Code that prunes a layer or grows an embedding table does this.
"""

import torch

weight = torch.nn.Parameter(torch.ones(4))


@torch.compile(backend="eager")
def prune_and_apply(x):
    weight.data = weight.data[:3].clone()
    return x * weight


result = prune_and_apply(torch.ones(3))
