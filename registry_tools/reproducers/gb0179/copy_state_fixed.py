# /// script
# dependencies = ["torch<2.12"]
# [tool.regtool]
# changes = "The clones have no `.grad`, and two entries that were one tensor become two."
# ///
"""Clone each tensor in a comprehension.

You have to know the structure. The clones have no `.grad`, and two entries that were one tensor
become two.
"""

import torch


@torch.compile(backend="eager")
def decay(state):
    previous = {name: value.detach().clone() for name, value in state.items()}
    state["hidden"].mul_(0.9)
    return previous["hidden"] - state["hidden"]


result = decay({"hidden": torch.ones(3)})
