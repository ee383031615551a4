# /// script
# [tool.regtool]
# example-of = ["named:open"]
# ///
"""Appending to a metrics file in a compiled step.

`open` is a builtin with effects outside Python, so Dynamo has no rule for it. The `with` on the
open file then breaks again (GB0142), which leaves the rest of the function uncompiled.
"""

import os

import torch


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    loss = (prediction - target).square().mean()
    with open(os.devnull, "a") as metrics:
        metrics.write(f"{loss}\n")
    return loss


result = compute_loss(torch.ones(3), torch.zeros(3))
