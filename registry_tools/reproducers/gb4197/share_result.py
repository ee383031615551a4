# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Moving a result to shared memory with `share_memory_`.

The call swaps the tensor's storage for one that other processes can map. That is an effect on the
operating system, and no operation in a graph stands for it.
"""

import torch


@torch.compile(backend="eager")
def preprocess(x):
    return (x * 2).share_memory_()


batch = preprocess(torch.ones(3))
result = batch, batch.is_shared()
