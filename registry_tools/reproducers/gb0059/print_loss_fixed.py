"""Return the value, and print it in the caller.

The line appears after the function has finished, and not at all if the function raises.
"""

import torch


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    error = (prediction - target).square().mean()
    return error + 0.01 * prediction.abs().sum(), error


result, error = compute_loss(torch.ones(3), torch.zeros(3))
print("error:", error)
