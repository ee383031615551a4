"""Check the loss in the caller.

The check still comes before `backward()`, and still makes Python wait for the GPU once a step. To
avoid that too, keep a running `isnan` flag in a tensor and read it every few hundred steps.
"""

import torch


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    loss = (prediction - target).square().mean()
    return loss / 4  # four micro-batches to a step


result = compute_loss(torch.ones(3), torch.zeros(3))
if torch.isnan(result):
    raise FloatingPointError("the loss is NaN")
