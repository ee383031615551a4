# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Leave it, or let the first value require a gradient too.

The backward pass then computes one gradient that nothing uses.
"""

import torch

weight = torch.ones(3, requires_grad=True)


@torch.compile(backend="eager")
def cell(state):
    return state * weight + 1


state = torch.zeros(3, requires_grad=True)
for _ in range(3):
    state = cell(state)
result = state
