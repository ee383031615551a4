# /// script
# [tool.regtool]
# without = ["numpy"]
# ///
"""Read the buffer with `torch.frombuffer`, before the compiled function.

It shares memory as `from_numpy` does, but must be told the dtype, and gives one dimension.
"""

import array

import torch


@torch.compile(backend="eager")
def shift(x, samples):
    return x + samples


samples = array.array("f", [1.0, 2.0, 3.0])
result = shift(torch.ones(3), torch.frombuffer(samples, dtype=torch.float32))
