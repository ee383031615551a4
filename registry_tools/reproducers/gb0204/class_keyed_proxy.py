"""Reading a `MappingProxyType` whose keys are classes.

Dynamo guards a read-only mapping by comparing its keys with literal values, such as strings and
numbers. One key of any other kind rules out the whole mapping.
"""

import types

import torch

GAINS = types.MappingProxyType({torch.nn.ReLU: 1.4, torch.nn.Tanh: 1.7})


@torch.compile(backend="eager")
def rescale(x):
    return x * GAINS[torch.nn.ReLU]


result = rescale(torch.ones(3))
