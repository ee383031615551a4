"""Enter the context around the call.

It now covers the whole function, so keep operations that should use cuDNN in another compiled
function.
"""

import torch
import torch.nn.functional as F


@torch.compile(backend="eager")
def convolve(signal, kernel):
    return F.conv1d(signal, kernel)


with torch.backends.cudnn.flags(enabled=False):
    result = convolve(torch.ones(1, 1, 4), torch.ones(1, 1, 2))
