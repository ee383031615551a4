"""Passing a tensor to a specialized module's `parameters` method.

Dynamo calls methods such as `parameters` and `named_modules` on the real module while tracing, so
it needs real arguments. `torch.compile` specializes a module only if it sets the undocumented
`torchdynamo_force_dynamic = False`.
"""

import torch
from torch import nn


class Projection(nn.Linear):
    torchdynamo_force_dynamic = False


torch.manual_seed(0)
projection = Projection(2, 2)


@torch.compile(backend="eager")
def weight_penalty(recurse):
    return sum(p.square().sum() for p in projection.parameters(recurse=recurse))


result = weight_penalty(torch.tensor(True))
