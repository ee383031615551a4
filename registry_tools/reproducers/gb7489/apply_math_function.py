# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Passing a function from `math` to `Tensor.apply_`.

A tensor method's arguments are stored in the graph, which can hold tensors, numbers and containers
of them, but not a function or a class. A lambda in the same place is stopped one step earlier, as
GB0055.
"""

import math

import torch


@torch.compile(backend="eager")
def root(x):
    return x.clone().apply_(math.sqrt)


result = root(torch.tensor([4.0, 9.0]))
