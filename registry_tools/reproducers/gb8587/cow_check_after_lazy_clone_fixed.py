"""Ask after the compiled function returns.

The answer then reflects what the backend really did, but cannot steer a branch inside the
function.
"""

import torch


@torch.compile(backend="eager")
def snapshot(x):
    saved = x._lazy_clone()
    return saved


x = torch.ones(3)
result = snapshot(x), torch._C._is_cow_tensor(x)
