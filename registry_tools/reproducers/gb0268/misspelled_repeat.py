# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Giving `itertools.product` a keyword that it does not have.

The count is called `r` in `combinations` and `permutations`, but `repeat` here. The call raises
`TypeError` in eager too.
"""

import itertools

import torch


@torch.compile(backend="eager")
def pair_products(x):
    return [x[i] * x[j] for i, j in itertools.product(range(2), r=2)]


result = pair_products(torch.tensor([2.0, 3.0]))
