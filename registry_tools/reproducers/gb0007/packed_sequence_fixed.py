"""Leave the packing and the RNN uncompiled, and compile the layers around them.

The results are the same, and the RNN keeps its fused kernel. Do not just drop the packing: the
padding would then change the last states.
"""

import torch
from torch import nn

gru, head = nn.GRU(3, 4, batch_first=True), nn.Sequential(nn.Linear(4, 2), nn.Tanh())
head = torch.compile(head, backend="eager")


def classify(x, lengths):
    packed = nn.utils.rnn.pack_padded_sequence(x, lengths, batch_first=True)
    return head(gru(packed)[1][0])


result = classify(torch.randn(2, 5, 3), torch.tensor([5, 2]))
