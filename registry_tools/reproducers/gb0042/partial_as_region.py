"""Marking a `functools.partial` as a nested compile region.

Dynamo finds earlier copies of a region by the code object of its function or module, and a partial
has none of its own. The break is an error even without `fullgraph=True`, though the script runs in
eager.
"""

import functools

import torch


def block(x, scale):
    return x.sin() * scale


region = torch.compiler.nested_compile_region(functools.partial(block, scale=2.0))


@torch.compile(backend="eager")
def model(x):
    return region(region(x))


result = model(torch.ones(3))
