# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Compile the loss and call `backward` outside.

The call that starts the backward pass runs eagerly, where any mapping is accepted.
"""

import types

import torch

weight = torch.ones(3, requires_grad=True)
trainable = types.MappingProxyType({"weight": weight})


@torch.compile(backend="eager")
def step(x):
    loss = (x * weight).sum()
    return loss


torch.autograd.backward(step(torch.arange(3.0)), inputs=trainable)
result = weight.grad
