# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Calling `torch._dynamo.step_unsupported()` before any tensor work.

This private debugging call rolls Dynamo back to its last checkpoint. Checkpoints are taken only
once the graph holds some operations, so here there is none and the whole function runs in eager.
"""

import torch


@torch.compile(backend="eager")
def activate(x):
    torch._dynamo.step_unsupported()
    return x.relu()


result = activate(torch.ones(3))
