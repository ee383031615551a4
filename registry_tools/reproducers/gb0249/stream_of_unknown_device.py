# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Asking for the current stream of a device type that does not exist.

Dynamo resolves the stream during tracing, and reports any exception on the way as this break.
`"gpu"` is not a device type in torch, so eager fails too.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    torch.accelerator.current_stream("gpu").synchronize()
    return x * 2


result = double(torch.ones(3))
