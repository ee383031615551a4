"""Index with a sorted list.

The indices become constants of the graph, so pass a tensor if they change from call to call.
"""

import torch


@torch.compile(backend="eager")
def special_mass(probabilities):
    special_tokens = {0, 2}
    return probabilities[sorted(special_tokens)].sum()


result = special_mass(torch.tensor([0.2, 0.3, 0.5]))
