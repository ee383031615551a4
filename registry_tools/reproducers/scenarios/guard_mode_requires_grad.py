# /// script
# [tool.regtool]
# compiles = 2
# example-of = ["changed:mode changed:gains-gradient !changed:parameter"]
# ///
"""An input that needs no gradient at first, and needs one later.

A state that starts as zeros does so, once it is the result of a step. That costs one more compile,
once.
"""

import torch

weight = torch.ones(3, requires_grad=True)


@torch.compile(backend="eager")
def cell(state):
    return state * weight + 1


state = torch.zeros(3)
for _ in range(3):
    state = cell(state)
result = state
