# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling `torch.cuda.synchronize` on a machine with no GPU.

Given no device, Dynamo has to look up the current one to record it in the graph, and here there is
none. The call fails in eager too. It is typical of timing code that was written for a GPU.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    doubled = x * 2
    torch.cuda.synchronize()
    return doubled


result = double(torch.ones(3))
