"""Look the entry up before the call.

The function receives the value, and can no longer add entries for new streams.
"""

import torch

stream = torch.Stream(device="cpu")
scales = {stream: 2.0}


@torch.compile(backend="eager")
def rescale(x, scale):
    return x * scale


result = rescale(torch.ones(3), scales[stream])
