"""Calling a module whose `forward` is decorated with `torch.compiler.disable`.

This is the break that the decorator asks for, as it is reported for methods; a plain function
gives GB0098. If a library disabled the module, compile the parts before and after it and not the
whole model.
"""

import torch
from torch import nn


class ClipNorm(nn.Module):
    @torch.compiler.disable
    def forward(self, x):
        return x / x.norm() if x.norm() > 1 else x


clip = ClipNorm()


@torch.compile(backend="eager")
def embed(x):
    return clip(x.relu())


result = embed(torch.arange(3.0))
