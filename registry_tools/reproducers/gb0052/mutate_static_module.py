"""Assigning an attribute of a module that sets `torchdynamo_force_dynamic = False`.

When a module that Dynamo treats as fixed is changed, it marks the module as dynamic and traces
again. This undocumented attribute overrules the mark, so every attempt ends the same way until
Dynamo gives up.
"""

import torch


class Block(torch.nn.Module):
    torchdynamo_force_dynamic = False

    def forward(self, x):
        self.used = True
        return x + 1


block = Block()


@torch.compile(backend="eager")
def predict(x):
    return block(x)


result = predict(torch.ones(3)), block.used
