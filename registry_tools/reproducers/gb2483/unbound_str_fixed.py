# /// script
# dependencies = ["torch<2.14"]
# ///
"""Call `repr`.

`object.__str__` only passes the call on to `repr`, so the text is the same.
"""

import torch


@torch.compile(backend="eager")
def pool(x, dims):
    return x.sum(dims), repr(dims)


result = pool(torch.ones(2, 3), [0, 1])
