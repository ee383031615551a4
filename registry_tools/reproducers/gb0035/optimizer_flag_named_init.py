# /// script
# dependencies = ["torch>=2.10,<2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Returning an optimizer's flag named `init` from `__bool__`.

Dynamo puts off reading an optimizer's `_init_group`, and by a slip does the same for any attribute
whose name is part of that string. The flag is then a `bool` but not a constant, so it cannot decide
a branch. The name is contrived.
"""

import torch


class LazySGD(torch.optim.SGD):
    init = False


class Started:
    def __init__(self, optimizer):
        self.optimizer = optimizer

    def __bool__(self):
        return self.optimizer.init


optimizer = LazySGD([torch.nn.Parameter(torch.ones(3))])


@torch.compile(backend="eager")
def scale(x):
    if Started(optimizer):
        return x
    return x * 2


result = scale(torch.ones(3))
