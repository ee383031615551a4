# /// script
# [tool.regtool]
# changes = "The comparison is true where shapes and strides match. It was always false."
# ///
"""Compare lists of the items.

This uses up the iterators, and is now true when the contents match, which it never was before.
"""

import torch


@torch.compile(backend="eager")
def add_and_compare(a, b):
    return a + b, list(zip(a.shape, a.stride())) == list(zip(b.shape, b.stride()))


result = add_and_compare(torch.ones(2, 3), torch.ones(3))
