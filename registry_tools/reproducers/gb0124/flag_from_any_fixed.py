"""Work the flag out before the compiled function, and pass it in.

The results are the same, and each value of the flag compiles once. Where a library computes it and
hands it to its layers, compile those layers and not the whole model.
"""

import torch


@torch.compile(backend="eager")
def attend(x, has_global):
    return x + x.mean() if has_global else x * 2


x, is_global = torch.arange(3.0), torch.tensor([True, False, False])
result = attend(x, is_global.any().item())
