# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Calling `repr` on a tensor.

The text holds the tensor's values, and Dynamo traces with stand-ins that have only a shape and a
dtype. It usually comes from a debug or log message.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    doubled = x * 2
    return doubled, repr(doubled)


result = double(torch.ones(3))
