"""Make the parameter from a tensor, outside the compiled function.

Converting the list is not enough, since a parameter made from a tensor created in the graph is
another break. It now lasts between calls, as an optimizer needs it to.
"""

import torch

weight = torch.nn.Parameter(torch.tensor([1.0, 2.0, 3.0]))


@torch.compile(backend="eager")
def scale(x):
    return x * weight


result = scale(torch.ones(3))
