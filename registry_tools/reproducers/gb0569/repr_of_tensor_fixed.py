# /// script
# [tool.regtool]
# changes = "Under Inductor, the text of a tensor that requires a gradient names another `grad_fn`."
# ///
"""Return the tensor, and format it outside.

A tensor that was only an intermediate has to become an output for this, so it stays in memory
until the caller drops it.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    doubled = x * 2
    return doubled


doubled = double(torch.ones(3))
result = doubled, repr(doubled)
