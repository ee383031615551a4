"""`python FILE NAME step`: a training step with an optimizer of pytorch-optimizer."""

import sys

import pytorch_optimizer
import torch
from torch import nn


def main(name, mode):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(8, 8), nn.ReLU(), nn.Linear(8, 3))
    criterion = nn.CrossEntropyLoss()
    base = [torch.optim.SGD] if name == "SAM" else []
    optimizer = getattr(pytorch_optimizer, name)(model.parameters(), *base, lr=1e-2)

    def one_pass(x, y):
        model.zero_grad()
        loss = criterion(model(x), y)
        loss.backward()
        optimizer.step()
        return loss

    def two_passes(x, y):
        loss = criterion(model(x), y)
        loss.backward()
        optimizer.first_step(zero_grad=True)
        criterion(model(x), y).backward()
        optimizer.second_step(zero_grad=True)
        return loss

    step = torch.compile(two_passes if name == "SAM" else one_pass, backend="eager")
    for _ in range(3):
        step(torch.randn(4, 8), torch.randint(3, (4,)))


if __name__ == "__main__":
    main(*sys.argv[1:])
