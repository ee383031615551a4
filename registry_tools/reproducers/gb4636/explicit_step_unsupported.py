# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# contrived = true
# ///
"""Calling `torch._dynamo.step_unsupported()`.

This private call exists to test Dynamo's fallback for breaks that it cannot resume from. The lines
before it are compiled, and the rest of the function runs eagerly.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    y = x * 2
    y = y.relu()
    torch._dynamo.step_unsupported()
    return y + 1


result = rescale(torch.ones(3))
