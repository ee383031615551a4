"""Assert on the tensor itself.

Dynamo keeps an `assert` with no message, or a constant one, as a check in the graph. It is safe
where a failure only ends the program: that is now a `RuntimeError`.
"""

import torch


@torch.compile(backend="eager")
def padding_mask(lengths, size):
    assert lengths.max() <= size
    return torch.arange(size) < lengths[:, None]


result = padding_mask(torch.tensor([2, 3]), 4)
