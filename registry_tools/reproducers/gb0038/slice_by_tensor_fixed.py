# /// script
# [tool.regtool]
# changes = "A length that is negative, or past the end of the buffer, gives another result."
# ///
"""Keep the full length, and mask what lies past the bound.

The work is now that of the whole buffer at every call, but one graph serves all lengths. If the
caller has the length as a Python int, passing that works too.
"""

import torch


@torch.compile(backend="eager")
def mean_so_far(cache, length):
    filled = torch.arange(len(cache)) < length
    return torch.where(filled, cache, 0).sum() / length


x = torch.arange(8.0, requires_grad=True)
y = mean_so_far(x, torch.tensor(3))
result = y, torch.autograd.grad(y.sum(), x)
