"""Write the file in the caller.

Anything that is to be written has to be returned from the compiled function.
"""

import os

import torch


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    loss = (prediction - target).square().mean()
    return loss


result = compute_loss(torch.ones(3), torch.zeros(3))
with open(os.devnull, "a") as metrics:
    metrics.write(f"{result}\n")
