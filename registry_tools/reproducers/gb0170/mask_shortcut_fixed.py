# /// script
# [tool.regtool]
# changes = "A mask of the wrong shape is an error even where all of it is true."
# ///
"""Always apply the mask that you are given.

The results are the same. To keep the faster path, pass `None` from the caller for a batch with no
padding.
"""

import torch


@torch.compile(backend="eager")
def attend(scores, keep):
    if keep is not None:
        scores = scores.masked_fill(~keep, -torch.inf)
    return scores.softmax(-1)


x = torch.arange(3.0, requires_grad=True)
y = attend(x, torch.tensor([True, True, True]))
result = y, torch.autograd.grad(y[0], x)
