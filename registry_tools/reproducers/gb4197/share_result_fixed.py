"""Share the tensor after the compiled function returns.

The data is copied into shared memory once, as before.
"""

import torch


@torch.compile(backend="eager")
def preprocess(x):
    return x * 2


batch = preprocess(torch.ones(3)).share_memory_()
result = batch, batch.is_shared()
