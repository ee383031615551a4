"""Print a string that describes the object.

The class name says less than the module's full `repr`, and the line appears after the graph has
run.
"""

import torch
from torch import nn

torch._dynamo.config.reorderable_logging_functions.add(print)
activation = nn.ReLU()


@torch.compile(backend="eager")
def activate(x):
    print("using", type(activation).__name__)
    return activation(x)


result = activate(torch.ones(3))
