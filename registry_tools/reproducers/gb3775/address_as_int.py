# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Wrapping `data_ptr()` in `int`.

In eager the address is already an integer. While tracing it is a placeholder, which Dynamo can
compare with another address but cannot convert to a number.
"""

import torch


@torch.compile(backend="eager")
def combine(x, y):
    if int(x.data_ptr()) == int(y.data_ptr()):
        return x * 2
    return x + y


x = torch.ones(3)
result = combine(x, x)
