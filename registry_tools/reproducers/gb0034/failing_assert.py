"""An `assert` that is known to fail while tracing.

Despite the name of the break, the condition is a constant. Dynamo would normally compile up to the
`assert` and let Python raise; `fullgraph=True` forbids that. Eager raises `AssertionError`.
"""

import torch


@torch.compile(backend="eager", fullgraph=True)
def pool(x):
    assert x.dim() == 2, "expected a batch"
    return x.mean(dim=1)


result = pool(torch.ones(3))
