# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Passing a `MappingProxyType` made elsewhere as the `inputs` of `backward`.

A proxy can hide any mapping, with its own idea of `values()`, so Dynamo cannot be sure which
tensors are meant. The whole function runs eagerly.
"""

import types

import torch

weight = torch.ones(3, requires_grad=True)
trainable = types.MappingProxyType({"weight": weight})


@torch.compile(backend="eager")
def step(x):
    loss = (x * weight).sum()
    torch.autograd.backward(loss, inputs=trainable)


step(torch.arange(3.0))
result = weight.grad
