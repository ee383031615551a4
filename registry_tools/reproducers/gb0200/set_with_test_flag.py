"""Building a set while a fault-injection flag is on.

The flag makes Dynamo act as if it could not trace set literals, so that its own error handling can
be tested. It is off by default, and nothing else leads to this break.
"""

import torch

torch._dynamo.config.inject_BUILD_SET_unimplemented_TESTING_ONLY = True


@torch.compile(backend="eager")
def reduce(x, first, second):
    return x.sum(dim=sorted({first, second}))


result = reduce(torch.ones(2, 3), 0, 1)
