# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Using `data_ptr()` as a condition.

A null pointer is a quick test for a tensor with no memory behind it. Dynamo has no address to look
at during tracing, so it cannot choose a branch.
"""

import torch


@torch.compile(backend="eager")
def add_bias(x, bias):
    return x + bias if bias.data_ptr() else x


result = add_bias(torch.ones(3), torch.ones(3))
