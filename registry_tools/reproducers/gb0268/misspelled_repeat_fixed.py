"""Spell the keyword `repeat`.

The loop is unrolled while tracing, so the graph grows with the number of pairs.
"""

import itertools

import torch


@torch.compile(backend="eager")
def pair_products(x):
    return [x[i] * x[j] for i, j in itertools.product(range(2), repeat=2)]


result = pair_products(torch.tensor([2.0, 3.0]))
