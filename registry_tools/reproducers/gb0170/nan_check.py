# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# example-of = ["shape:raises call:isnan|isinf|isfinite word:*loss*"]
# mended-by = "in-graph"
# ///
"""Raising an error when the loss is NaN.

The `if` needs the loss's value, which does not exist while Dynamo traces, so the step is cut in
two even though the branch is almost never taken. `if not torch.isfinite(x).all()` is the same
case.
"""

import torch


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    loss = (prediction - target).square().mean()
    if torch.isnan(loss):
        raise FloatingPointError("the loss is NaN")
    return loss / 4  # four micro-batches to a step


result = compute_loss(torch.ones(3), torch.zeros(3))
