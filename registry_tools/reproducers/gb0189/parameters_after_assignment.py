"""Listing a module's parameters after changing the module.

Dynamo postpones assignments until the graph has run, so the real module is out of date. It takes
both changes to get here: a new submodule or parameter, and a write to an ordinary attribute.
"""

import torch

torch.manual_seed(0)
model = torch.nn.Linear(2, 2)
adapter = torch.nn.Linear(2, 2)


@torch.compile(backend="eager")
def penalty(model):
    model.adapter = adapter
    model.adapted = True
    return sum(p.square().sum() for p in model.parameters())


result = penalty(model)
