# /// script
# [tool.regtool]
# example-of = ["call:append"]
# ///
"""Collecting activations in a list from inside a checkpointed block.

Dynamo traces a checkpointed function as a subgraph, which may not change Python objects made
outside it: eager would repeat the change when it recomputes the block, and a graph would not.
Forward hooks that record outputs, and caches that are filled in `forward`, do the same without
being visible at the call.
"""

import torch
from torch.utils.checkpoint import checkpoint

activations = []


def block(x):
    hidden = x.sin()
    activations.append(hidden)
    return hidden.cos()


@torch.compile(backend="eager")
def forward(x):
    return checkpoint(block, x, use_reentrant=False)


result = forward(torch.ones(3, requires_grad=True)), activations
