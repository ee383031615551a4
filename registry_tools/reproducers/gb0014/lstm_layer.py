# /// script
# dependencies = ["torch<2.15"]
# [tool.regtool]
# mended-by = "allow_rnn"
# ///
"""Calling an `nn.LSTM`.

Dynamo refuses `nn.RNN`, `nn.GRU` and `nn.LSTM` by their class, before it looks at their code. The
single-step cells, such as `nn.LSTMCell`, are not affected.
"""

import torch

torch.manual_seed(0)
lstm = torch.nn.LSTM(2, 3)


@torch.compile(backend="eager")
def encode(sequence):
    states, _ = lstm(sequence)
    return states[-1]


result = encode(torch.ones(4, 2))
