"""Write the tuple out.

The size stays dynamic. Unlike `_pair`, this does not also accept a value that is a pair already.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def square_mask(x):
    return x.new_ones((x.shape[0], x.shape[0])).tril()


result = square_mask(torch.ones(3))
