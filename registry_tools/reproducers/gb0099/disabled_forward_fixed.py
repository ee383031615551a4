# /// script
# [tool.regtool]
# changes = "One NaN in the input makes the whole result NaN."
# ///
"""Rewrite what the decorator was hiding, if you know what that is.

Here the decorator was hiding a branch on a tensor's value, which `clamp` replaces. Find out why it
was added first: without such a rewrite the break, or a crash, comes back.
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
