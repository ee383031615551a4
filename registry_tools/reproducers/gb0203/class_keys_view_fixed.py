"""Pass the dictionary.

Membership tests and loops work unchanged; for set operations, call `keys()` inside the function.
"""

import torch


@torch.compile(backend="eager")
def rescale(x, known):
    return x * 2 if torch.nn.ReLU in known else x


gains = {torch.nn.ReLU: 1.4, torch.nn.Tanh: 1.7}
result = rescale(torch.ones(3), gains)
