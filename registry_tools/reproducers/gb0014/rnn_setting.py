# /// script
# dependencies = ["torch<2.15"]
# [tool.regtool]
# example-of = ["named:LSTM|GRU|RNN"]
# first = true
# mended-by = "allow_rnn"
# ///
"""Calling `nn.LSTM`, `nn.GRU` or `nn.RNN`.

Dynamo passes these layers by unless it is told otherwise, and the function that calls one runs
uncompiled.
"""

import torch
from torch import nn

lstm = nn.LSTM(3, 4)


@torch.compile(backend="eager")
def encode(x):
    output, _ = lstm(x)
    return output[-1].relu()


result = encode(torch.randn(5, 2, 3))
