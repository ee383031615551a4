# /// script
# dependencies = ["torch>=2.12"]
# [tool.regtool]
# example-of = ["call:deepcopy word:*model*|*module*|*layer*|*net*|teacher"]
# ///
"""Deep-copying a model inside the step, to get a frozen reference.

Dynamo follows `deepcopy` through the module until it reaches a parameter, and stops there. The
copy also allocates all the weights again at every call, compiled or not.
"""

import copy

import torch
from torch import nn

model = nn.Linear(3, 2)


@torch.compile(backend="eager")
def drift(clean, noisy):
    reference = copy.deepcopy(model)
    return (model(noisy) - reference(clean).detach()).square().mean()


result = drift(torch.ones(3), torch.zeros(3))
