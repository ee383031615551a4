"""Compile the loss of one micro-batch, and keep the loop in Python.

One graph serves every micro-batch of the same shape, and with the default backend its backward
pass is compiled too.
"""

import torch
from torch import nn

model = nn.Linear(3, 1)


@torch.compile(backend="eager")
def compute_loss(batch):
    return model(batch).square().mean()


def accumulate(batches):
    for batch in batches:
        (compute_loss(batch) / len(batches)).backward()


accumulate([torch.ones(2, 3), torch.zeros(2, 3)])
result = model.weight.grad
