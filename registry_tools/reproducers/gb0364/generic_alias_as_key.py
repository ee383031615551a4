# /// script
# dependencies = ["torch>=2.10,<2.13"]
# ///
"""Using an object whose class defines `__hash__` as a dict key.

Dynamo hashes such an object by identity, which would be wrong where the class has its own rule.
The class need not be yours: `list[int]` is a `types.GenericAlias`, which has one.
"""

import torch

DTYPES = {list[int]: torch.int64, list[float]: torch.float32}


@torch.compile(backend="eager")
def convert(x, annotation):
    return x.to(DTYPES[annotation])


result = convert(torch.ones(3), list[int])
