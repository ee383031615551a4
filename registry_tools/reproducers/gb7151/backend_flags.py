# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Entering `torch.backends.mkldnn.flags` in a compiled function.

Dynamo runs a `contextlib.contextmanager` by tracing its generator, and this one lives in a part of
torch that Dynamo does not trace.
"""

import torch


@torch.compile(backend="eager")
def gram(x):
    with torch.backends.mkldnn.flags(enabled=False):
        return x @ x.T


result = gram(torch.ones(2, 3))
