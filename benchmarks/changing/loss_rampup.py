"""Train with a consistency loss that ramps up with a global step counter."""

import torch
import torch.nn.functional as F
from torch import nn

RAMP_STEPS = 20
global_step = 0

torch.manual_seed(0)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 4))
optimizer = torch.optim.Adam(model.parameters())


@torch.compile(backend="eager")
def semi_supervised_loss(labelled, labels, unlabelled):
    supervised = F.cross_entropy(model(labelled), labels)
    noisy = unlabelled + 0.1 * torch.randn_like(unlabelled)
    consistency = F.mse_loss(model(noisy), model(unlabelled).detach())
    return supervised + consistency * (global_step / RAMP_STEPS)


while global_step < RAMP_STEPS:
    loss = semi_supervised_loss(torch.randn(6, 8), torch.randint(4, (6,)), torch.randn(12, 8))
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    global_step += 1
print(loss.item())
