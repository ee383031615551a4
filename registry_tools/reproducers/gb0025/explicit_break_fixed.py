"""Remove the call.

If it was put there to avoid a compiler bug or to limit compile time, check that the reason is
gone.
"""

import torch


@torch.compile(backend="eager")
def attend(scores, values):
    weights = scores.softmax(-1)
    return weights @ values


result = attend(torch.ones(2, 3), torch.ones(3, 2))
