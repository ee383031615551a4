"""Passing the `keys()` of a dictionary that is keyed by classes.

A view that is made outside the compiled function is accepted only when all its keys are literals,
such as strings and numbers. The dictionary itself has no such limit.
"""

import torch


@torch.compile(backend="eager")
def rescale(x, known):
    return x * 2 if torch.nn.ReLU in known else x


gains = {torch.nn.ReLU: 1.4, torch.nn.Tanh: 1.7}
result = rescale(torch.ones(3), gains.keys())
