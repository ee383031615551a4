# /// script
# dependencies = ["torch>=2.15"]
# [tool.regtool]
# contrived = true
# ///
"""Broadcasting a `torch.Size` that holds a number computed from the data.

With `capture_scalar_outputs` on, `item` on a computed tensor gives a symbol with no example value.
Dynamo's version of the private `torch._C._infer_size` needs a value to check that it is a valid
size.
"""

import torch

torch._dynamo.config.capture_scalar_outputs = True


@torch.compile(backend="eager")
def spread(x, mask):
    shape = torch._C._infer_size(torch.Size([mask.sum().item()]), x.shape)
    return x.expand(shape) * 2


result = spread(torch.ones(1), torch.tensor([True, False, True]))
