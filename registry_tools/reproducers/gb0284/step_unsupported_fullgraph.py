# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Calling `torch._dynamo.step_unsupported()` under `fullgraph=True`.

This private debugging call tells Dynamo to compile up to an earlier point and run the rest in
eager. `fullgraph=True` forbids that. In eager the call does nothing.
"""

import torch


@torch.compile(backend="eager", fullgraph=True)
def activate(x):
    x = x + 1
    torch._dynamo.step_unsupported()
    return x.relu()


result = activate(torch.ones(3))
