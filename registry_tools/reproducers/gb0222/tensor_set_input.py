# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Passing a set of tensors.

Tensors hash by identity, so the order of such a set changes from run to run, and Dynamo has no
stable way to say which element feeds which graph input. Sets used to drop duplicate parameters are
a common source.
"""

import torch


@torch.compile(backend="eager")
def penalty(weights):
    return sum(weight.square().sum() for weight in weights)


weights = [torch.ones(3), torch.ones(2)]
result = penalty(set(weights))
