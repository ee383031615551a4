# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Convert before the call.

That is right where the function converts anyway. If you need both precisions, you need both
graphs.
"""

import torch


@torch.compile(backend="eager")
def scale(x):
    return x * 2


result = [scale(torch.ones(3, dtype=dtype).float()) for dtype in (torch.float32, torch.float64)]
