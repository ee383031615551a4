# /// script
# [tool.regtool]
# changes = "The copy has no `.grad`, and does not require one."
# ///
"""Use `detach().clone()`.

That copies the values only: the snapshot has no `.grad` and does not require one. For a container,
clone each tensor in a comprehension.
"""

import torch


@torch.compile(backend="eager")
def decay(state):
    previous = state.detach().clone()
    state.mul_(0.9)
    return previous - state


result = decay(torch.ones(3))
