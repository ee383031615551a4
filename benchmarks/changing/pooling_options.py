"""Compare three ways of pooling token states, each chosen by a string."""

import torch
from torch import nn


class SentenceEncoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(80, 16)
        self.proj = nn.Linear(16, 16)

    def forward(self, ids, pooling="mean"):
        states = torch.tanh(self.proj(self.embed(ids)))
        if pooling == "cls":
            return states[:, 0]
        if pooling == "max":
            return states.amax(dim=1)
        return states.mean(dim=1)


torch.manual_seed(0)
encoder = torch.compile(SentenceEncoder().eval(), backend="eager")
pairs = [(torch.randint(80, (6, 10)), torch.randint(80, (6, 10))) for _ in range(3)]
results = {}
with torch.no_grad():
    for pooling in ("mean", "max", "cls"):
        similarities = [
            torch.cosine_similarity(encoder(a, pooling=pooling), encoder(b, pooling=pooling))
            for a, b in pairs
        ]
        results[pooling] = torch.cat(similarities).mean().item()
print(max(results.values()))
