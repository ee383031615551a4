"""Clear the gradients before the call.

Nothing is lost: by default `zero_grad()` only sets each `.grad` to `None`, so there was nothing in
it to compile.
"""

import torch
from torch import nn

model = nn.Linear(3, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)


@torch.compile(backend="eager")
def compute_loss(batch):
    return model(batch).square().mean()


for batch in torch.ones(2, 4, 3):
    optimizer.zero_grad()
    compute_loss(batch).backward()
result = model.weight.grad
