"""Change the module before the compiled call.

The caller now has to set the module up, and a change in its set of parameters recompiles.
"""

import torch

torch.manual_seed(0)
model = torch.nn.Linear(2, 2)
adapter = torch.nn.Linear(2, 2)
model.adapter = adapter
model.adapted = True


@torch.compile(backend="eager")
def penalty(model):
    return sum(p.square().sum() for p in model.parameters())


result = penalty(model)
