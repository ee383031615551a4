# /// script
# dependencies = ["torch<2.12"]
# [tool.regtool]
# example-of = ["call:deepcopy word:*state*|*batch*|*cache*"]
# ///
"""Deep-copying a dict of tensors before changing it.

Up to torch 2.11 Dynamo stops at `copy.deepcopy` whatever the argument is. Later releases break
here too, as GB4198, because the copy reaches a tensor.
"""

import copy

import torch


@torch.compile(backend="eager")
def decay(state):
    previous = copy.deepcopy(state)
    state["hidden"].mul_(0.9)
    return previous["hidden"] - state["hidden"]


result = decay({"hidden": torch.ones(3)})
