"""Call the eager helper outside the compiled function.

This works when the helper comes first or last. In the middle, decorate it where it is defined and
accept one break.
"""

import torch


def normalize(x):
    return x / x.max()


@torch.compile(backend="eager")
def rescale(x):
    return x * 2


result = normalize(rescale(torch.ones(3)))
