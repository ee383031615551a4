# /// script
# dependencies = ["torch>=2.15"]
# [tool.regtool]
# example-of = ["named:LSTM|GRU|RNN"]
# ///
"""Calling an `nn.LSTM`.

Dynamo leaves `nn.RNN`, `nn.GRU` and `nn.LSTM` to eager by default. The layer can be looked up and
passed around, and the break comes when it is called.
"""

import torch
from torch import nn

torch.manual_seed(0)
lstm = nn.LSTM(3, 4)


@torch.compile(backend="eager")
def encode(x):
    states, _ = lstm(x)
    return states.mean(0)


result = encode(torch.ones(5, 3))
