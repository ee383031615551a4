# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Leaving an attribute changed inside a checkpointed function.

The body of a higher-order operator becomes a subgraph, which cannot carry Python side effects.
Dynamo tolerates a constant attribute that is changed and then put back, but this one stays
changed.
"""

import torch
from torch.utils.checkpoint import checkpoint


class Stats:
    def __init__(self):
        self.used = False


stats = Stats()


def block(x):
    stats.used = True
    return x.sin()


@torch.compile(backend="eager")
def forward(x):
    return checkpoint(block, x, use_reentrant=False)


result = forward(torch.ones(3, requires_grad=True)), stats.used
