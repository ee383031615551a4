# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Passing `autograd.grad` a `GradientEdge` made outside the function.

An edge points at a node of an autograd graph that was built before tracing began, and Dynamo's
stand-in tensors are not connected to it. The check is reached with `trace_autograd_ops` on.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def gradient(x, target):
    return torch.autograd.grad(x.square().sum(), [target])[0]


x = torch.ones(3, requires_grad=True)
result = gradient(x, torch.autograd.graph.get_gradient_edge(x))
