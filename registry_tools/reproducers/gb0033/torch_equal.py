# /// script
# [tool.regtool]
# first = true
# ///
"""Comparing two tensors with `torch.equal`.

`torch.equal` and `torch.allclose` return a Python `bool`, and Dynamo traces with tensors that have
shapes but no values to compute one from. `capture_scalar_outputs` does not cover these two
operators.
"""

import torch


@torch.compile(backend="eager")
def reward(answer, target):
    score = (answer == target).float().mean()
    return score + 1 if torch.equal(answer, target) else score


result = reward(torch.tensor([4, 2]), torch.tensor([4, 2]))
