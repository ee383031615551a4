# /// script
# [tool.regtool]
# example-of = ["named:flags"]
# ///
"""Switching cuDNN off for one operation.

Dynamo takes `torch.backends.cudnn.flags` for a tensor operation, and gets back a context manager.
The CTC loss in `transformers` does this; for such a model, leave out `labels` and compute the loss
outside the compiled call.
"""

import torch
import torch.nn.functional as F


@torch.compile(backend="eager")
def convolve(signal, kernel):
    with torch.backends.cudnn.flags(enabled=False):
        return F.conv1d(signal, kernel)


result = convolve(torch.ones(1, 1, 4), torch.ones(1, 1, 2))
