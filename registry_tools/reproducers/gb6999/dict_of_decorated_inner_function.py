# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Reading `__dict__` of a decorated inner function that captures a tensor.

The function that `torch.no_grad()` returns is created during tracing. Dynamo cannot build a real
one to read attributes from, because the captured tensor has no value yet.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    @torch.no_grad()
    def halve():
        return x / 2

    return halve() * halve.__dict__.get("gain", 1)


result = rescale(torch.ones(3))
