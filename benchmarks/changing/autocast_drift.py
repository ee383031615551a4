"""Measure how far a model's outputs move when it runs under bfloat16 autocast."""

import torch
from torch import nn

torch.manual_seed(0)
model = nn.Sequential(nn.Linear(16, 32), nn.SiLU(), nn.Linear(32, 8)).eval()


def predict(batch):
    return model(batch).float().softmax(-1)


predict = torch.compile(predict, backend="eager")
worst = 0.0
with torch.no_grad():
    for _ in range(6):
        batch = torch.randn(8, 16)
        reference = predict(batch)
        with torch.autocast("cpu", dtype=torch.bfloat16):
            mixed = predict(batch)
        worst = max(worst, (reference - mixed).abs().max().item())
print(worst)
