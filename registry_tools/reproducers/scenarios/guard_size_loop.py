# /// script
# [tool.regtool]
# compiles = 4
# example-of = ["changed:size changed:fixed !changed:parameter"]
# ///
"""A line that needs the size as a plain number.

Dynamo unrolls a loop, so it has to know how long that is. The size cannot stay dynamic, whatever
is marked, and each new one compiles again. `list(x)` and `x.unbind()` do the same.
"""

import torch


@torch.compile(backend="eager")
def total(frames):
    value = torch.zeros(3)
    for index in range(frames.shape[0]):
        value = value * 0.5 + frames[index]
    return value


result = [total(torch.ones(length, 3)) for length in (2, 3, 4, 5)]
