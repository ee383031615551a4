"""Pass a value that does not raise.

The `try` and the `raise` can stay: Dynamo traces only the path that the call takes.
"""

import torch

SCALES = {"half": 0.5, "double": 2.0}


@torch.compile(backend="eager")
def rescale(x, mode):
    try:
        scale = SCALES[mode]
    except KeyError:
        raise ValueError("unknown mode") from None
    return x * scale


result = rescale(torch.ones(3), "double")
