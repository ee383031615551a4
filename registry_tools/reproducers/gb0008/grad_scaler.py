# /// script
# [tool.regtool]
# example-of = ["named:GradScaler"]
# ///
"""Scaling the loss with a `GradScaler` inside the compiled step.

The scaler's methods are on the list of code that Dynamo does not trace, so a mixed-precision step
that is compiled whole breaks at them.
"""

import torch

scaler = torch.amp.GradScaler("cpu")


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    return scaler.scale((prediction - target).square().mean())


result = compute_loss(torch.ones(3), torch.zeros(3))
