"""Pass the bounds by position.

The same numbers are drawn. The call no longer forwards other keys of the dictionary, such as
`generator`.
"""

import torch

bounds = {"from": -1.0, "to": 1.0}


@torch.compile(backend="eager")
def add_noise(x):
    return x + torch.empty_like(x).uniform_(bounds["from"], bounds["to"])


torch.manual_seed(0)
result = add_noise(torch.ones(3))
