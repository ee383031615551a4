# /// script
# [tool.regtool]
# example-of = ["named:backward shape:in-loop"]
# mended-by = "trace_autograd_ops"
# ///
"""Calling `backward()` in a loop over micro-batches.

Dynamo cannot resume in the middle of a loop, so here the break is not cheap: the whole function
runs uncompiled.
"""

import torch
from torch import nn

model = nn.Linear(3, 1)


def compute_loss(batch):
    return model(batch).square().mean()


@torch.compile(backend="eager")
def accumulate(batches):
    for batch in batches:
        (compute_loss(batch) / len(batches)).backward()


accumulate([torch.ones(2, 3), torch.zeros(2, 3)])
result = model.weight.grad
