"""Compute everything between the weight and the loss inside the function.

The whole path is then in the graph. The part that moved in has to be traceable too.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def weight_gradient(weight):
    hidden = weight.sin()
    return torch.autograd.grad(hidden.sum(), weight)


weight = torch.ones(3, requires_grad=True)
result = weight_gradient(weight)
