# /// script
# [tool.regtool]
# first = true
# example-of = ["named:print word:*loss* !shape:in-loop"]
# mended-by = "in-graph"
# ///
"""Printing the loss in a compiled step.

A graph holds tensor operations, not output, so Dynamo ends it to let `print` run at the right
moment with real values. It does so for any `print`, even of a constant string.
"""

import torch


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    error = (prediction - target).square().mean()
    print("error:", error)
    return error + 0.01 * prediction.abs().sum()


result = compute_loss(torch.ones(3), torch.zeros(3))
