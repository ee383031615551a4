"""Leave the flag off.

It is off by default, and is of use only for testing Dynamo itself.
"""

import torch


@torch.compile(backend="eager")
def activate(x):
    return (x + 1).relu()


result = activate(torch.ones(3))
