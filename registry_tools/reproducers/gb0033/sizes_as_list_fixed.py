"""Turn on `capture_scalar_outputs`.

The results are the same, and each size becomes a symbol. The setting is global, and code that
branches on a size, or loops over a `range` of one, still breaks or fails.
"""

import torch

torch._dynamo.config.capture_scalar_outputs = True


@torch.compile(backend="eager")
def by_group(x, sizes):
    first, second = x.split(sizes.tolist())
    return torch.cat([first * 2, second + 1])


result = by_group(torch.arange(5.0), torch.tensor([2, 3]))
