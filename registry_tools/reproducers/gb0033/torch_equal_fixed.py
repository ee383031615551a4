"""Keep the answer in a tensor, and select with `torch.where`.

Both sides are computed at every call. `==` broadcasts where `torch.equal` would say `False`, so
compare the shapes first if they can differ; for `torch.allclose`, write
`torch.isclose(a, b).all()`.
"""

import torch


@torch.compile(backend="eager")
def reward(answer, target):
    score = (answer == target).float().mean()
    return torch.where((answer == target).all(), score + 1, score)


result = reward(torch.tensor([4, 2]), torch.tensor([4, 2]))
