# /// script
# [tool.regtool]
# changes = "The copy no longer follows the model."
# ///
"""Copy the model once, outside.

The copy no longer follows the model by itself; refresh it between steps with `load_state_dict`.
"""

import copy

import torch
from torch import nn

model = nn.Linear(3, 2)
reference = copy.deepcopy(model)


@torch.compile(backend="eager")
def drift(clean, noisy):
    return (model(noisy) - reference(clean).detach()).square().mean()


result = drift(torch.ones(3), torch.zeros(3))
