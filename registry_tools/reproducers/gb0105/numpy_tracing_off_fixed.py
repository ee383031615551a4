# /// script
# dependencies = ["numpy"]
# ///
"""Convert to an array after the compiled function returns.

The flag can stay off. Whatever NumPy does with the array afterwards is not compiled.
"""

import torch

torch._dynamo.config.trace_numpy = False


@torch.compile(backend="eager")
def double(x):
    return x * 2


result = double(torch.ones(3)).numpy()
