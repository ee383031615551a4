"""Keep a moving average of a model's weights, with a decay that depends on an update counter."""

import copy

import torch
import torch.nn.functional as F
from torch import nn


class ModelEma(nn.Module):
    def __init__(self, model):
        super().__init__()
        self.average = copy.deepcopy(model).requires_grad_(False)
        self.num_updates = 0

    @torch.compile(backend="eager")
    def update(self, model):
        self.num_updates += 1
        decay = (1 + self.num_updates) / (10 + self.num_updates)
        for averaged, live in zip(self.average.parameters(), model.parameters(), strict=True):
            averaged.copy_(averaged * decay + live.detach() * (1 - decay))


torch.manual_seed(0)
net = nn.Sequential(nn.Linear(6, 12), nn.Tanh(), nn.Linear(12, 2))
ema = ModelEma(net)
opt = torch.optim.SGD(net.parameters(), lr=0.1)
x, y = torch.randn(16, 6), torch.randn(16, 2)
for _ in range(20):
    opt.zero_grad()
    F.mse_loss(net(x), y).backward()
    opt.step()
    ema.update(net)
print(F.mse_loss(ema.average(x), y).item())
