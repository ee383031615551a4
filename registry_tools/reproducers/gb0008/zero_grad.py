# /// script
# [tool.regtool]
# example-of = ["named:zero_grad"]
# ///
"""Calling `optimizer.zero_grad()` in a compiled step.

torch marks this method as not to be traced. The id is the one for methods on Dynamo's skip list,
where a plain function gives GB0007; `GradScaler.scale`, `optimizer.state_dict` and a profiler's
`step` give it too.
"""

import torch
from torch import nn

model = nn.Linear(3, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)


@torch.compile(backend="eager")
def compute_loss(batch):
    optimizer.zero_grad()
    return model(batch).square().mean()


for batch in torch.ones(2, 4, 3):
    compute_loss(batch).backward()
result = model.weight.grad
