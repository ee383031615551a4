# /// script
# dependencies = ["torch<2.14"]
# ///
"""Call `repr`.

`object.__str__` only passes the call on to `repr`, so the text is the same.
"""

import torch


@torch.compile(backend="eager")
def pool(x, dims):
    label = repr(dims)
    return x.sum(dims), label


result = pool(torch.ones(2, 3), [0, 1])
