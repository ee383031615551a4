# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Use `types.SimpleNamespace` for a bag of attributes.

A namespace has no methods or base classes. If you need those, create the class outside the
compiled function.
"""

import types

import torch


@torch.compile(backend="eager")
def rescale(x):
    options = types.SimpleNamespace(scale=2)
    return x * options.scale


result = rescale(torch.ones(3))
