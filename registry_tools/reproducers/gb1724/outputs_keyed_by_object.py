# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# contrived = true
# ///
"""Passing `autograd.grad` a dictionary of losses keyed by tensors.

With `trace_autograd_ops` on, Dynamo walks through a dictionary argument and needs each key as a
constant, which a tensor is not. The mistake is passing the dictionary at all: eager iterates over
its keys, and fails too.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def gradient(weight):
    penalties = {weight: weight.square().sum()}
    return torch.autograd.grad(penalties, [weight])[0]


result = gradient(torch.ones(3, requires_grad=True))
