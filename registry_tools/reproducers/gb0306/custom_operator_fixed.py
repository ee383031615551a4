"""Make it a plain function.

Dynamo inlines the function, so a backend sees its operations and no longer one node that it could
treat specially.
"""

import torch


def apply_twice(layer, x):
    return layer(layer(x))


@torch.compile(backend="eager")
def refine(x):
    return apply_twice(torch.sin, x) + 1


result = refine(torch.ones(3))
