# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# example-of = ["in:_detect_is_causal_mask"]
# ///
"""Giving `nn.Transformer` a mask, without saying that it is causal.

torch then compares the mask with a causal one, to choose a kernel.
"""

import torch
from torch import nn

layer = nn.TransformerEncoderLayer(4, 2, 4, dropout=0, batch_first=True)
encoder = nn.TransformerEncoder(layer, 1)
mask = nn.Transformer.generate_square_subsequent_mask(3)


@torch.compile(backend="eager")
def encode(x):
    return encoder(x, mask=mask)


result = encode(torch.randn(1, 3, 4))
