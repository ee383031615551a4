"""Turn the comparison into a plain boolean by branching on it.

The branch makes Dynamo guard on the answer, so a size on the other side of the test compiles
again.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def scale(x, weight):
    trainable = True if x.shape[0] > 4 else False
    return x * torch.nn.Parameter(weight, requires_grad=trainable)


result = scale(torch.ones(8, 3), torch.ones(3))
