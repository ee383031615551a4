"""Use `torch.vmap` when the steps are independent.

All rows are processed at once, which needs memory for all their intermediate values.
"""

import torch


def step(row):
    return [row.softmax(0)]


@torch.compile(backend="eager")
def normalize(rows):
    (probabilities,) = torch.vmap(step)(rows)
    return probabilities


result = normalize(torch.ones(2, 3))
