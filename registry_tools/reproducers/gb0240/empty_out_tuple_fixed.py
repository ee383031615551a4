# /// script
# [tool.regtool]
# changes = "An input that requires a gradient is no longer an error."
# ///
"""Use the tensors that the operation returns.

Nothing is lost where the buffers were empty. To reuse real buffers, keep `out=` and give them the
final shape.
"""

import torch


@torch.compile(backend="eager")
def rank(scores):
    values, indices = torch.sort(scores)
    return values, indices


result = rank(torch.tensor([3.0, 1.0, 2.0]))
