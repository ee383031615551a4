"""Make a list of the values.

The same goes for a generator expression or an `nn.ParameterList`.
"""

import torch


@torch.compile(backend="eager")
def total_loss(losses):
    return torch.stack(list(losses.values())).sum()


result = total_loss({"box": torch.tensor(0.5), "class": torch.tensor(1.5)})
