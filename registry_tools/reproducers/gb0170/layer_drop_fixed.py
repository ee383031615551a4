# /// script
# [tool.regtool]
# changes = """A dropped layer gets gradients of zeros where it got none, or NaN where its input has
# one. Under Inductor the same seed drops other layers, unless
# `torch._inductor.config.fallback_random` is set."""
# ///
"""Run every layer, and let `torch.where` discard the dropped ones.

A dropped layer no longer saves time. This changes training a little: its parameters get a gradient
of zeros where they got none, which matters with momentum or weight decay, and its dropout uses up
random numbers. Compiling each layer, and leaving the loop in Python, changes nothing.
"""

import torch
from torch import nn

layers = nn.ModuleList(nn.Linear(3, 3) for _ in range(4))


@torch.compile(backend="eager")
def encode(hidden):
    for layer in layers:
        hidden = torch.where(torch.rand([]) >= 0.5, layer(hidden), hidden)
    return hidden


x = torch.ones(3, requires_grad=True)
y = encode(x)
result = y, torch.autograd.grad(y.sum(), x)
