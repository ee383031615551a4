"""Hand the tensor operation a number or a tensor.

The call site now has to know what is inside the object. Calling the object's method by name, as
`weight.__rmul__(loss)`, is the way when it does more than this.
"""

import torch


class LossWeight:
    def __init__(self, value):
        self.value = value

    def __rmul__(self, loss):
        return loss * self.value


@torch.compile(backend="eager")
def weighted_loss(errors, weight):
    return errors.square().mean() * weight.value


result = weighted_loss(torch.ones(3), LossWeight(0.5))
