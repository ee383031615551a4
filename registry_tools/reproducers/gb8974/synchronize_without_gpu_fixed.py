# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Synchronize only when the tensor is on a GPU.

A tensor's device is known while tracing, so the test costs no break.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    doubled = x * 2
    if x.is_cuda:
        torch.cuda.synchronize()
    return doubled


result = double(torch.ones(3))
