# /// script
# [tool.regtool]
# changes = "The assignment is no longer repeated when the block is recomputed."
# ///
"""Set the attribute outside the checkpointed function.

It is now set once in the forward pass, and not again when the block is recomputed.
"""

import torch
from torch.utils.checkpoint import checkpoint


class Stats:
    def __init__(self):
        self.used = False


stats = Stats()


def block(x):
    return x.sin()


@torch.compile(backend="eager")
def forward(x):
    stats.used = True
    return checkpoint(block, x, use_reentrant=False)


result = forward(torch.ones(3, requires_grad=True)), stats.used
