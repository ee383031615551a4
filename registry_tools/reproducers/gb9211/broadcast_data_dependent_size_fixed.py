"""Write the target shape out.

This works where you know which side is being broadcast, as with the single element here. Reading
the count with `item` still needs `capture_scalar_outputs`.
"""

import torch

torch._dynamo.config.capture_scalar_outputs = True


@torch.compile(backend="eager")
def spread(x, mask):
    shape = (mask.sum().item(),)
    return x.expand(shape) * 2


result = spread(torch.ones(1), torch.tensor([True, False, True]))
