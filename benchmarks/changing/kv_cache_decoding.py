"""Decode greedily with a key-value cache that starts as None and grows by one row per token."""

import torch
import torch.nn.functional as F
from torch import nn


class Decoder(nn.Module):
    def __init__(self, vocab=50, dim=16):
        super().__init__()
        self.embed = nn.Embedding(vocab, dim)
        self.to_q = nn.Linear(dim, dim)
        self.to_kv = nn.Linear(dim, 2 * dim)
        self.lm_head = nn.Linear(dim, vocab)

    def forward(self, token, cache=None):
        x = self.embed(token)
        kv = self.to_kv(x)
        if cache is not None:
            kv = torch.cat([cache, kv], dim=1)
        keys, values = kv.chunk(2, dim=-1)
        attention = F.softmax(self.to_q(x) @ keys.transpose(1, 2) / 4, dim=-1)
        return self.lm_head(x + attention @ values), kv


torch.manual_seed(0)
model = torch.compile(Decoder().eval(), backend="eager")
token, cache, generated = torch.tensor([[1], [7]]), None, []
with torch.no_grad():
    for _ in range(16):
        logits, cache = model(token, cache=cache)
        token = logits.argmax(-1)
        generated.append(token)
print(torch.cat(generated, dim=1).sum().item())
