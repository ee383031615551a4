# /// script
# dependencies = ["torch>=2.11,<2.14"]
# ///
"""Putting a dynamic float argument in an f-string.

With `dynamic=True` the float is symbolic, and it reaches the step that joins the f-string as a
number instead of as text. The code is correct in eager.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def scale_update(grad, lr):
    return grad * lr, f"lr={lr}"


result = scale_update(torch.ones(3), 0.5)
