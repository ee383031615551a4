# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Picking from a list with `max()` and a key that returns a tensor.

The item that wins depends on tensor data, and Dynamo must know at compile time which Python object
comes out.
"""

import torch


@torch.compile(backend="eager")
def strongest(signals):
    return max(signals, key=lambda signal: signal.sum())


result = strongest([torch.ones(3), torch.full((3,), 2.0)])
