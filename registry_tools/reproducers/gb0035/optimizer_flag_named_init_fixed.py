"""Rename the flag.

Dynamo reads it as a constant, and compiles the function again if it changes.
"""

import torch


class LazySGD(torch.optim.SGD):
    started = False


class Started:
    def __init__(self, optimizer):
        self.optimizer = optimizer

    def __bool__(self):
        return self.optimizer.started


optimizer = LazySGD([torch.nn.Parameter(torch.ones(3))])


@torch.compile(backend="eager")
def scale(x):
    if Started(optimizer):
        return x
    return x * 2


result = scale(torch.ones(3))
