"""Wrap the call in a custom operator.

The graph holds it as one opaque call, so nothing is fused across it. You have to supply a fake
implementation that gives the output's shape and dtype, and `register_autograd` if gradients pass
through it.
"""

import zlib

import torch
from torch import nn


@torch.library.custom_op("demo::hash_bucket", mutates_args=())
def hash_bucket(text: torch.Tensor) -> torch.Tensor:
    return torch.tensor(zlib.crc32(text.numpy()) % 8)


@hash_bucket.register_fake
def _(text):
    return torch.empty((), dtype=torch.int64)


embedding = nn.Embedding(8, 2)


@torch.compile(backend="eager")
def embed(text):
    return embedding(hash_bucket(text))


result = embed(torch.tensor(list(b"graph"), dtype=torch.uint8))
