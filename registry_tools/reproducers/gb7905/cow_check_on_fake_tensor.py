# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Asking whether a fake tensor is copy-on-write.

Tools that estimate shapes or memory run a model on tensors from the private `FakeTensorMode`.
These do not record the state that `torch._C._is_cow_tensor` asks about, and eager rejects them
too.
"""

import torch
from torch._subclasses import FakeTensorMode


@torch.compile(backend="eager")
def increment(x):
    if torch._C._is_cow_tensor(x):
        x = x.clone()
    return x + 1


result = increment(FakeTensorMode().from_tensor(torch.ones(3))).shape
