"""Indexing a tensor with a set.

A set is not a valid index, so this fails in eager too. Dynamo stops earlier, because it cannot
write a set into the graph, and its message does not say that the code is wrong.
"""

import torch


@torch.compile(backend="eager")
def special_mass(probabilities):
    special_tokens = {0, 2}
    return probabilities[special_tokens].sum()


result = special_mass(torch.tensor([0.2, 0.3, 0.5]))
