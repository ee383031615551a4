"""Compile `forward`, and not `generate`.

The tokens are the same. In `transformers`, also pass `cache_implementation="static"`, so that the
cache keeps one shape.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.embedding = nn.Embedding(8, 8)

    def forward(self, tokens):
        return self.embedding(tokens[-1:]).argmax(-1)

    def generate(self, tokens):
        for _ in range(2):
            tokens = torch.cat([tokens, self(tokens)])
            if (tokens == 0).any():
                break
        return tokens


model = Model()
model.forward = torch.compile(model.forward, backend="eager")
result = model.generate(torch.tensor([3, 5]))
