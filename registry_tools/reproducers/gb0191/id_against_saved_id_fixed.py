"""Keep the object and compare with `is`.

This holds a reference to the object, which also stops its id from being reused.
"""

import torch

defaults = [1, 2]


@torch.compile(backend="eager")
def rescale(x):
    scales = [3, 4]
    return x if scales is defaults else x * scales[0]


result = rescale(torch.ones(3))
