"""Building an autograd function's `forward` with `functools.partial`.

When no gradient is needed Dynamo inlines `forward` directly, which it does only for a Python
function or method. Eager accepts any callable.
"""

import functools

import torch


def quantize(ctx, x, step):
    return (x / step).round() * step


class RoundToHalf(torch.autograd.Function):
    forward = staticmethod(functools.partial(quantize, step=0.5))


@torch.compile(backend="eager")
def round_weights(x):
    return RoundToHalf.apply(x)


result = round_weights(torch.tensor([0.3, 1.1]))
