# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Comparing the bound methods of two instances of a tensor subclass.

Two bound methods are equal only if they belong to the very same object, and the check that Dynamo
uses for methods cannot decide that for tensors.
"""

import torch


class Signal(torch.Tensor):
    def energy(self):
        return self.square().sum()


@torch.compile(backend="eager")
def combine(x, y):
    return x * 2 if x.energy == y.energy else x + y


result = combine(Signal([1.0, 2.0]), Signal([3.0, 4.0])).tolist()
