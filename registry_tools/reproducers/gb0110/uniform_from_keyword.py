"""Passing the lower bound of `uniform_` by its name, `from`.

`from` is a Python keyword, so it can only arrive through `**`, typically from a configuration
dictionary. The code generated for the graph would have to spell it out, which is a syntax error.
"""

import torch

bounds = {"from": -1.0, "to": 1.0}


@torch.compile(backend="eager")
def add_noise(x):
    return x + torch.empty_like(x).uniform_(**bounds)


torch.manual_seed(0)
result = add_noise(torch.ones(3))
