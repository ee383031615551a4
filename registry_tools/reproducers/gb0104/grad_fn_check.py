"""Testing `grad_fn` to see whether a tensor is part of an autograd graph.

Dynamo has no representation for an autograd node. It can answer `None` for a leaf, so the same
line compiles or breaks according to the tensor that reaches it.
"""

import torch


@torch.compile(backend="eager")
def snapshot(x):
    hidden = x * 2
    return hidden.detach() if hidden.grad_fn is not None else hidden


result = snapshot(torch.ones(3, requires_grad=True))
