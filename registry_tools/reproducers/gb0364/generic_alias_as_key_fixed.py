"""Look the key up outside, and pass in the value.

The lookup runs in eager, and the function compiles once for each dtype.
"""

import torch

DTYPES = {list[int]: torch.int64, list[float]: torch.float32}


@torch.compile(backend="eager")
def convert(x, dtype):
    return x.to(dtype)


result = convert(torch.ones(3), DTYPES[list[int]])
