# /// script
# [tool.regtool]
# changes = """A negative sum gives NaN in place of a `ValueError`, and gradients flow through the
# root."""
# ///
"""Use the tensor's own method.

The value stays on its device, and is computed in the tensor's precision, not as a double.
Gradients now flow through it, where `math` cut them off; add `detach()` if you relied on that.
"""

import torch


@torch.compile(backend="eager")
def pool(tokens, mask):
    return (tokens * mask).sum() / mask.sum().sqrt()


result = pool(torch.arange(3.0), torch.tensor([1.0, 1.0, 0.0]))
