# /// script
# dependencies = ["torch<2.14"]
# ///
"""Build the string outside the compiled function.

The float stays dynamic. Any other value that the text needs must be returned to the caller.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def scale_update(grad, lr):
    return grad * lr


lr = 0.5
result = scale_update(torch.ones(3), lr), f"lr={lr}"
