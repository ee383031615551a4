# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Returning an iterator over the items of a dictionary built in the compiled function.

Whatever leaves a compiled function must be rebuilt from the graph's outputs. Dynamo can rebuild
the dictionary, but has no recipe for an iterator over its items.
"""

import torch


@torch.compile(backend="eager")
def metrics(x):
    return iter({"mean": x.mean(), "max": x.max()}.items())


result = list(metrics(torch.arange(3.0)))
