"""Keeping a list as a class attribute of a specialized module.

On such a module Dynamo reads only methods, properties, constants and tensors from the class.
`torch.compile` specializes a module only if it sets the undocumented
`torchdynamo_force_dynamic = False`.
"""

import torch
from torch import nn


class Pyramid(nn.Module):
    torchdynamo_force_dynamic = False
    scales = [1, 2]

    def forward(self, x):
        return [x * scale for scale in self.scales]


pyramid = Pyramid()


@torch.compile(backend="eager")
def expand(x):
    return pyramid(x)


result = expand(torch.ones(3))
