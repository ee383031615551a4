# /// script
# [tool.regtool]
# changes = "Under Inductor on a CPU, this example fails with a `TypeError` (torch 2.13)."
# ///
"""Turn on `allow_rnn`.

torch calls the setting experimental: each sequence length may compile anew, and on a GPU the result
can be slower than cuDNN's kernel, so measure it.
"""

import torch
from torch import nn

torch._dynamo.config.allow_rnn = True

lstm = nn.LSTM(3, 4)


@torch.compile(backend="eager")
def encode(x):
    output, _ = lstm(x)
    return output[-1].relu()


result = encode(torch.randn(5, 2, 3))
