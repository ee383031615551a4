"""Decode into a preallocated cache, passing the position as a Python int."""

import torch
from torch import nn

MAX_LEN, DIM = 32, 16


class TinyLM(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(64, DIM)
        self.qkv = nn.Linear(DIM, 3 * DIM)
        self.out = nn.Linear(DIM, 64)
        self.register_buffer("keys", torch.zeros(MAX_LEN, DIM))
        self.register_buffer("values", torch.zeros(MAX_LEN, DIM))

    def forward(self, token, start_pos):
        q, k, v = self.qkv(self.embed(token)).chunk(3, dim=-1)
        self.keys[start_pos : start_pos + 1] = k
        self.values[start_pos : start_pos + 1] = v
        future = torch.arange(MAX_LEN) > start_pos
        scores = (q @ self.keys.T).masked_fill(future, float("-inf"))
        return self.out(scores.softmax(-1) @ self.values)


def decode_one_token(model, token, start_pos):
    return model(token, start_pos).argmax(-1)


torch.manual_seed(0)
model = TinyLM().eval()
decode_one_token = torch.compile(decode_one_token, backend="eager", fullgraph=True)
prompt = torch.tensor([3, 14, 15, 9])
with torch.no_grad():
    for position in range(len(prompt)):
        token = model(prompt[position : position + 1], position).argmax(-1)
    for position in range(len(prompt), 24):
        token = decode_one_token(model, token, position)
print(token.item())
