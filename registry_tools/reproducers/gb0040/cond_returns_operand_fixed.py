# /// script
# [tool.regtool]
# changes = "Where nothing is clipped, the result is a copy, and no longer the input itself."
# ///
"""Return a clone.

The branch that did nothing now copies the tensor.
"""

import torch


@torch.compile(backend="eager")
def clip_norm(x):
    return torch.cond(x.norm() > 1, lambda x: x / x.norm(), lambda x: x.clone(), (x,))


result = clip_norm(torch.full((3,), 0.1))
