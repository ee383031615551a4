# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Asking whether an intermediate tensor is copy-on-write.

Dynamo answers the private `torch._C._is_cow_tensor` by looking at the real input and guarding on
it. A tensor made inside the function has no real counterpart yet.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    doubled = x * 2
    return doubled, torch._C._is_cow_tensor(doubled)


result = double(torch.ones(3))
