# /// script
# [tool.regtool]
# changes = "Tensors of different shapes can now count as equal."
# ///
"""Keep the answer in a tensor, and select with `torch.where`.

Both sides are computed at every call. `==` broadcasts where `torch.equal` would say `False`, so
compare the shapes first if they can differ; for `torch.allclose`, write
`torch.isclose(a, b).all()`.
"""

import torch


@torch.compile(backend="eager")
def reward(answer, target, weight):
    score = (answer == target).float().mean() * weight
    return torch.where((answer == target).all(), score + 1, score)


x = torch.ones((), requires_grad=True)
y = reward(torch.tensor([4, 2]), torch.tensor([4, 2]), x)
result = y, torch.autograd.grad(y.sum(), x)
