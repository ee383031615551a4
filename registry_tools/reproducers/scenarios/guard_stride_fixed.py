# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Pass a contiguous tensor.

That copies it where needed, so do not do it if the function changes its argument in place.
"""

import torch


@torch.compile(backend="eager")
def total(x):
    return x.sum(1)


image = torch.arange(9.0).view(3, 3)
result = [total(x.contiguous()) for x in (image, image.t())]
