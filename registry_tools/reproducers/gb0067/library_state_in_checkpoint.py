# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# example-of = ["origin:library word:self !call:append"]
# ///
"""Gradient checkpointing of a library's layer that stores some state as it runs.

Dynamo refuses an assignment inside a checkpointed block, since the backward pass would repeat it.
With Trainer, `gradient_checkpointing=True` makes every layer such a block.
"""

import torch
from torch import nn
from torch.utils.checkpoint import checkpoint


class Layer(nn.Module):  # the library's code
    def forward(self, x):
        self.last_input = x
        return x.sin()


layer = Layer()


@torch.compile(backend="eager")
def run(x):
    return checkpoint(layer, x, use_reentrant=False)


result = run(torch.ones(3, requires_grad=True))
