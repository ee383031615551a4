"""Train with a compiled AdamW step under a cosine learning-rate schedule."""

import torch
from torch import nn

STEPS = 16

torch.manual_seed(0)
model = nn.Sequential(nn.Linear(8, 16, bias=False), nn.GELU(), nn.Linear(16, 1, bias=False))
optimizer = torch.optim.AdamW(model.parameters(), lr=1e-2)
scheduler = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, T_max=STEPS)


@torch.compile(backend="eager")
def optimizer_step():
    optimizer.step()


for _ in range(STEPS):
    inputs = torch.randn(16, 8)
    loss = (model(inputs) - inputs[:, :1]).square().mean()
    loss.backward()
    optimizer_step()
    scheduler.step()
    optimizer.zero_grad()
print(loss.item())
