# /// script
# [tool.regtool]
# first = true
# example-of = ["named:equal"]
# ///
"""Comparing two tensors with `torch.equal`.

`torch.equal` and `torch.allclose` return a Python `bool`, and Dynamo traces with tensors that have
shapes but no values to compute one from. `capture_scalar_outputs` does not cover these two
operators.
"""

import torch


@torch.compile(backend="eager")
def reward(answer, target, weight):
    score = (answer == target).float().mean() * weight
    return score + 1 if torch.equal(answer, target) else score


x = torch.ones((), requires_grad=True)
y = reward(torch.tensor([4, 2]), torch.tensor([4, 2]), x)
result = y, torch.autograd.grad(y.sum(), x)
