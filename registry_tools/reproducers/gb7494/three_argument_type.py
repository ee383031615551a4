# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Creating a class with three-argument `type()`.

Every call makes a new class object, which Dynamo does not model. It gives up on the whole
function, not only on this line.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    options = type("Options", (), {"scale": 2})
    return x * options.scale


result = rescale(torch.ones(3))
