# /// script
# [tool.regtool]
# changes = "The activation is no longer appended again when the block is recomputed."
# ///
"""Return the activation, and append it outside the checkpoint.

The block's signature changes, and the activation stays in memory, as it did in the list. It is now
recorded once, not again when the block is recomputed.
"""

import torch
from torch.utils.checkpoint import checkpoint

activations = []


def block(x):
    hidden = x.sin()
    return hidden.cos(), hidden


@torch.compile(backend="eager")
def forward(x):
    output, hidden = checkpoint(block, x, use_reentrant=False)
    activations.append(hidden)
    return output


result = forward(torch.ones(3, requires_grad=True)), activations
