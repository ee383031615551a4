# /// script
# [tool.regtool]
# compiles = 2
# example-of = ["changed:object changed:type !changed:shared|attribute"]
# ///
"""An argument of another type, such as None for a mask.

Each type takes another way through the code, and gets its own graph.
"""

import torch


@torch.compile(backend="eager")
def total(x, mask):
    return (x if mask is None else x * mask).sum()


result = [total(torch.ones(3), mask) for mask in (torch.zeros(3), None)]
