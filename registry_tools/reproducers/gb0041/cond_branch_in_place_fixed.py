# /// script
# [tool.regtool]
# changes = "The caller's tensor is no longer changed."
# ///
"""Use the out-of-place operation.

The caller's tensor is no longer changed. If that was wanted, `copy_` the new value into it after
the `torch.cond`.
"""

import torch


@torch.compile(backend="eager")
def normalize(x):
    return torch.cond(x.min() < 0, lambda x: x.relu() / 2, lambda x: x / 2, (x,))


result = normalize(torch.tensor([-1.0, 2.0]))
