# /// script
# [tool.regtool]
# changes = "The shorter branch returns one more value, a zero."
# ///
"""Give the shorter branch a placeholder.

It must have the dtype and rank of the tensor that it stands for.
"""

import torch


@torch.compile(backend="eager")
def center(x):
    return torch.cond(
        x.sum() > 0,
        lambda x: (x - x.mean(), x.mean()),
        lambda x: (x.clone(), x.new_zeros(())),
        (x,),
    )


result = center(torch.arange(3.0))
