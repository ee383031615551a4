"""Mark the function, and bind its arguments afterwards.

The bound values become arguments of the region, so different constants can give separate
subgraphs.
"""

import functools

import torch


def block(x, scale):
    return x.sin() * scale


region = functools.partial(torch.compiler.nested_compile_region(block), scale=2.0)


@torch.compile(backend="eager")
def model(x):
    return region(region(x))


result = model(torch.ones(3))
