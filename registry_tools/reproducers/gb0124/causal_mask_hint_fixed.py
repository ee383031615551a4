"""Pass `is_causal=True`, or `tgt_is_causal=True` for a decoder.

torch takes your word for it, so it is safe only for a causal mask. For any other, pass `False`.
"""

import torch
from torch import nn

layer = nn.TransformerEncoderLayer(4, 2, 4, dropout=0, batch_first=True)
encoder = nn.TransformerEncoder(layer, 1)
mask = nn.Transformer.generate_square_subsequent_mask(3)


@torch.compile(backend="eager")
def encode(x):
    return encoder(x, mask=mask, is_causal=True)


result = encode(torch.randn(1, 3, 4))
