"""Pass the length as a Python integer.

Reading it waits for the tensor's device, and a second length compiles the function again.
"""

import torch


@torch.compile(backend="eager")
def spread(x, length):
    shape = torch._C._infer_size(torch.Size([length]), x.shape)
    return x.expand(shape) * 2


result = spread(torch.ones(1), torch.tensor(3, dtype=torch.uint64).item())
