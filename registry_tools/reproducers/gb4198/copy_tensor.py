# /// script
# dependencies = ["torch>=2.12"]
# [tool.regtool]
# example-of = ["call:deepcopy"]
# ///
"""Taking a snapshot of a tensor with `copy.deepcopy`.

Dynamo follows `deepcopy` through Python containers but stops at a tensor, whose deep copy
duplicates the storage, the gradient and any attributes. The tensor may be well hidden, in a dict,
a cache or a config object.
"""

import copy

import torch


@torch.compile(backend="eager")
def decay(state):
    previous = copy.deepcopy(state)
    state.mul_(0.9)
    return previous - state


result = decay(torch.ones(3))
