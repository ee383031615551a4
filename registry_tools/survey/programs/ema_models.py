"""`python FILE EMA step`: a training step with a scheduler, and an average of ema-pytorch."""

import sys

import torch
from ema_pytorch import EMA
from torch import nn


def main(name, mode):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(8, 8), nn.BatchNorm1d(8), nn.ReLU(), nn.Linear(8, 1))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)
    scheduler = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, 10)
    average = EMA(model, beta=0.99, update_after_step=1, update_every=1)

    @torch.compile(backend="eager")
    def step(x, y):
        loss = nn.functional.mse_loss(model(x), y)
        loss.backward()
        optimizer.step()
        scheduler.step()
        optimizer.zero_grad(set_to_none=True)
        average.update()
        return loss.detach()

    for _ in range(3):
        step(torch.randn(4, 8), torch.randn(4, 1))


if __name__ == "__main__":
    main(*sys.argv[1:])
