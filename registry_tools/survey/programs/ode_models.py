"""`python FILE NAME MODE`: a neural ODE under a solver of torchdiffeq, or its training step."""

import sys

import torch
import torchdiffeq
from torch import nn


class Field(nn.Sequential):
    def forward(self, t, y):
        return super().forward(y)


def main(name, mode):
    torch.manual_seed(0)
    field, times = Field(nn.Linear(2, 8), nn.Tanh(), nn.Linear(8, 2)), torch.linspace(0, 0.2, 3)
    integrate = torchdiffeq.odeint_adjoint if name == "adjoint" else torchdiffeq.odeint
    method = "midpoint" if name == "adjoint" else name
    optimizer = torch.optim.RMSprop(field.parameters(), lr=1e-3)

    def solve(start):
        return integrate(field, start, times, method=method, rtol=1e-2, atol=1e-3)

    def step(start, path):
        optimizer.zero_grad(set_to_none=False)
        loss = (solve(start) - path).abs().mean()
        loss.backward()
        optimizer.step()
        return loss

    if mode == "step":
        step = torch.compile(step, backend="eager")
        for _ in range(2):
            step(torch.randn(4, 2), torch.randn(3, 4, 2))
        return
    with torch.set_grad_enabled(mode == "training"):
        path = torch.compile(solve, backend="eager")(torch.randn(4, 2))
    if mode == "training":
        path.sum().backward()


if __name__ == "__main__":
    main(*sys.argv[1:])
