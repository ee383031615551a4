# /// script
# [tool.regtool]
# changes = "The factor takes the dtype of the input, so for integers 0.5 becomes 0."
# ///
"""Return the number as a tensor.

It is rounded to the tensor's dtype. For a choice between two constants, `torch.where` is simpler
still.
"""

import torch


@torch.compile(backend="eager")
def damp(x):
    factor = torch.cond(x.sum() > 1, lambda: x.new_full((), 0.5), lambda: x.new_full((), 1.0))
    return x * factor


result = damp(torch.ones(3))
