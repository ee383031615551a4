# /// script
# [tool.regtool]
# changes = "Under Inductor on a CPU, this example fails with an `AttributeError` (torch 2.16)."
# ///
"""Set `torch._dynamo.config.allow_rnn`.

The support is experimental, and the flag applies to the whole process.
"""

import torch
from torch import nn

torch._dynamo.config.allow_rnn = True
torch.manual_seed(0)
lstm = nn.LSTM(3, 4)


@torch.compile(backend="eager")
def encode(x):
    states, _ = lstm(x)
    return states.mean(0)


result = encode(torch.ones(5, 3))
