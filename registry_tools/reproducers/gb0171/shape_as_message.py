# /// script
# dependencies = ["torch<2.15"]
# ///
"""Giving an `AssertionError` a message that is not a string.

Dynamo builds this one exception only from constant strings. A shape passed as the message is fine
in eager, where the handler below runs as written.
"""

import torch


@torch.compile(backend="eager")
def as_batch(x):
    try:
        if x.dim() != 2:
            raise AssertionError(x.shape)
    except AssertionError:
        x = x.unsqueeze(0)
    return x * 2


result = as_batch(torch.ones(3))
