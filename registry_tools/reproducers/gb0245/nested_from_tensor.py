# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Passing one tensor to `nested_tensor` instead of a list.

The function takes the components as a list, and eager rejects a stacked tensor as well.
"""

import torch


@torch.compile(backend="eager")
def double(batch):
    return torch.nested.nested_tensor(batch) * 2


result = double(torch.ones(2, 3, 4)).unbind()
