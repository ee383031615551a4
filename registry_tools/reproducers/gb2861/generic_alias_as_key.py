# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Using an object whose `__hash__` is written in C as a dict key.

Dynamo computes a key's hash while it traces, and calls a C hash only for types that it knows to be
pure. `list[int]` is a `types.GenericAlias`, which is not one of them.
"""

import torch

DTYPES = {list[int]: torch.int64, list[float]: torch.float32}


@torch.compile(backend="eager")
def convert(x, annotation):
    return x.to(DTYPES[annotation])


result = convert(torch.ones(3), list[int])
