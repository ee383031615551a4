"""Return the plain loss, and scale it outside.

One multiplication runs uncompiled. Keep `scaler.step` and `scaler.update` outside too; `bfloat16`
usually needs no scaler at all.
"""

import torch

scaler = torch.amp.GradScaler("cpu")


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    return (prediction - target).square().mean()


result = scaler.scale(compute_loss(torch.ones(3), torch.zeros(3)))
