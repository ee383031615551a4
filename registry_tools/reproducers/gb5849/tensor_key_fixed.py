# /// script
# [tool.regtool]
# changes = "The entry for the tensor is in `state.steps`, and no longer in `state.__dict__`."
# ///
"""Keep the tensor-keyed entries in an attribute of their own.

They are now reached through that attribute, not through `__dict__`.
"""

import torch


class State:
    pass


@torch.compile(backend="eager")
def rescale(x, state):
    state.__dict__ = {"scale": 2, "steps": {x: 1}}
    return x * state.__dict__["scale"] + state.steps[x]


result = rescale(torch.ones(3), State())
