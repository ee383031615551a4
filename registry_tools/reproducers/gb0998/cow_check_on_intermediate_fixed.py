"""Ask about the tensor after it is returned.

The answer is no longer available for a branch inside the function.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    doubled = x * 2
    return doubled


doubled = double(torch.ones(3))
result = doubled, torch._C._is_cow_tensor(doubled)
