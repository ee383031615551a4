# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Passing an arbitrary object to a `print` that Dynamo should postpone.

Functions in `torch._dynamo.config.reorderable_logging_functions` are called after the graph has
run. Dynamo keeps only tensors, constants and formatted strings until then, since another object
could have changed.
"""

import torch
from torch import nn

torch._dynamo.config.reorderable_logging_functions.add(print)
activation = nn.ReLU()


@torch.compile(backend="eager")
def activate(x):
    print("using", activation)
    return activation(x)


result = activate(torch.ones(3))
