"""Drop duplicates with `dict.fromkeys`, and pass a list.

The order is now that of first appearance. A membership test on the list would compare values, not
identity.
"""

import torch


@torch.compile(backend="eager")
def penalty(weights):
    return sum(weight.square().sum() for weight in weights)


weights = [torch.ones(3), torch.ones(2)]
result = penalty(list(dict.fromkeys(weights)))
