# /// script
# [tool.regtool]
# changes = "The gradients now require a gradient themselves, where the parameters do."
# ///
"""Use `torch.func.grad`, which takes the dictionary as it is.

The loss has to be written as a function of the parameters, and the gradients come back as a
dictionary.
"""

import torch


@torch.compile(backend="eager")
def gradients(params):
    grads = torch.func.grad(lambda p: p["weight"].square().sum())(params)
    return tuple(grads.values())


result = gradients({"weight": torch.ones(3, requires_grad=True)})
