# /// script
# [tool.regtool]
# changes = "The count takes the dtype of the input, so in half precision a large one is rounded."
# ///
"""Return the size as a tensor.

It can be used in arithmetic as before, but no longer as a shape without `.item()`.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def mean_of_kept(x):
    total, count = torch.cond(
        x[0] > 0,
        lambda x: (x.sum(), x.new_full((), len(x))),
        lambda x: (x[1:].sum(), x.new_full((), len(x) - 1)),
        (x,),
    )
    return total / count


result = mean_of_kept(torch.ones(4))
