# /// script
# [tool.regtool]
# changes = "One NaN in the input makes the whole result NaN."
# ///
"""Make the method traceable, and drop the decorator.

Here the decorator was hiding a branch on a tensor's value, which `clamp` replaces. Find out why it
was added first: without such a rewrite the break comes back under another id.
"""

import torch
from torch import nn


class ClipNorm(nn.Module):
    def forward(self, x):
        return x / x.norm().clamp(min=1)


clip = ClipNorm()


@torch.compile(backend="eager")
def embed(x):
    return clip(x.relu())


result = embed(torch.arange(3.0))
