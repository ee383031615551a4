"""Use tuples as the keys.

Lookups must use tuples as well.
"""

import torch


@torch.compile(backend="eager")
def share(x):
    return dict.fromkeys([(0, 1), (1, 2)], x * 2)


result = share(torch.ones(3))
