# /// script
# dependencies = ["torch>=2.15"]
# [tool.regtool]
# contrived = true
# ///
"""Broadcasting a `torch.Size` that holds a `uint64` tensor.

A size is a signed 64-bit number, and Dynamo cannot check that an unsigned value will fit without
seeing it. The check is in the private `torch._C._infer_size`.
"""

import torch


@torch.compile(backend="eager")
def spread(x, length):
    shape = torch._C._infer_size(torch.Size([length]), x.shape)
    return x.expand(shape) * 2


result = spread(torch.ones(1), torch.tensor(3, dtype=torch.uint64))
