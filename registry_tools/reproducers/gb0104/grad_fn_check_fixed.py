# /// script
# [tool.regtool.other-data]
# "torch.ones(3, requires_grad=True)" = ["torch.ones(3)"]
# ///
"""Test `requires_grad` instead.

The two tests agree for the result of an operation. They differ for a leaf such as a parameter,
which requires a gradient and has no `grad_fn`.
"""

import torch


@torch.compile(backend="eager")
def snapshot(x):
    hidden = x * 2
    return hidden.detach() if hidden.requires_grad else hidden


result = snapshot(torch.ones(3, requires_grad=True))
