"""Warm a model up on a plain dummy input, then mark the length of each real input dynamic."""

import torch
from torch import nn


class FrameScorer(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm = nn.LayerNorm(10)
        self.score = nn.Linear(10, 1)

    def forward(self, frames):
        return self.score(self.norm(frames)).mean(dim=(1, 2))


torch.manual_seed(0)
scorer = torch.compile(FrameScorer().eval(), backend="eager")
recording = torch.randn(2, 200, 10)
total = 0.0
with torch.no_grad():
    for _ in range(3):
        scorer(torch.zeros(2, 32, 10))
    for chunk in recording.split(32, dim=1):
        frames = chunk.contiguous()
        torch._dynamo.mark_dynamic(frames, 1)
        total += scorer(frames).sum().item()
print(total)
