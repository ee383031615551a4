# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Comparing a tuple of tensor elements with another tuple.

Python compares sequences pair by pair and stops at the first difference, so it needs each pair's
answer as a `bool`, and here the answers are tensors. It is easy to miss when a size arrives in a
tensor and is compared with a `shape`.
"""

import torch


@torch.compile(backend="eager")
def stop_penalty(tokens, score):
    stopped = tuple(tokens[-2:]) == (13, 2)
    return score if stopped else score - 1


x = torch.tensor(0.5, requires_grad=True)
y = stop_penalty(torch.tensor([5, 13, 7]), x)
result = y, torch.autograd.grad(y.sum(), x)
