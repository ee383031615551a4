# /// script
# dependencies = ["torch<2.12"]
# [tool.regtool]
# example-of = [
#   "call:deepcopy word:*model*|*module*|*layer*|*net*|teacher !word:*config*|*cfg*|state_dict",
# ]
# ///
"""Deep-copying a model inside the step, to get a frozen reference.

Copying a module makes new parameters, which a graph cannot do, and up to torch 2.11 Dynamo stops
at `copy.deepcopy` itself. Later releases report this as GB4198.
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
