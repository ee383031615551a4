"""Using `is` on a global tensor that an `allow_in_graph` function returned.

Dynamo decides `is` by comparing fake tensors, the stand-ins that it traces with. It does not look
inside an `allow_in_graph` function, so the global comes back as a real tensor with no stand-in.
"""

import torch

default_mask = torch.ones(3)


@torch.compiler.allow_in_graph
def get_default_mask():
    return default_mask


@torch.compile(backend="eager")
def apply_mask(x, mask):
    if mask is get_default_mask():
        return x + 1
    return x * mask


result = apply_mask(torch.ones(3), torch.zeros(3))
