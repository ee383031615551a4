# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Using a tensor's bound method as a dictionary key.

A bound method hashes by the identity of its object, and the real tensor does not exist while
Dynamo traces.
"""

import torch


@torch.compile(backend="eager")
def blend(x):
    weights = {x.sin: 0.25, x.cos: 0.75}
    return sum(method() * weight for method, weight in weights.items())


result = blend(torch.ones(3))
