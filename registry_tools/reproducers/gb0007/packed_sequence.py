# /// script
# [tool.regtool]
# example-of = ["named:pack_padded_sequence|pad_packed_sequence|pack_sequence"]
# ///
"""Packing a padded batch for an RNN.

The shape of a packed sequence depends on the lengths' values, and Dynamo does not trace
`torch.nn.utils.rnn`.
"""

import torch
from torch import nn

gru, head = nn.GRU(3, 4, batch_first=True), nn.Sequential(nn.Linear(4, 2), nn.Tanh())


@torch.compile(backend="eager")
def classify(x, lengths):
    packed = nn.utils.rnn.pack_padded_sequence(x, lengths, batch_first=True)
    return head(gru(packed)[1][0])


result = classify(torch.randn(2, 5, 3), torch.tensor([5, 2]))
