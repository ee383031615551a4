# /// script
# [tool.regtool]
# changes = "Fewer than two tokens are broadcast, or are an error, where they compared as unequal."
# ///
"""Compare tensors, and keep the answer in a tensor.

The result is a boolean tensor: select with `torch.where`, since an `if` on it would break again
(GB0170). Where the values are sizes, passing them as Python ints is simpler still.
"""

import torch


@torch.compile(backend="eager")
def stop_penalty(tokens, score):
    stopped = (tokens[-2:] == tokens.new_tensor([13, 2])).all()
    return torch.where(stopped, score, score - 1)


x = torch.tensor(0.5, requires_grad=True)
y = stop_penalty(torch.tensor([5, 13, 7]), x)
result = y, torch.autograd.grad(y.sum(), x)
