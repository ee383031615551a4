"""Multiplying a tensor by an object that defines `__rmul__`.

In eager the tensor declines the operation and Python turns to the object. Dynamo sees a tensor on
the left, tries to record a tensor multiplication, and cannot write the object into the graph.
"""

import torch


class LossWeight:
    def __init__(self, value):
        self.value = value

    def __rmul__(self, loss):
        return loss * self.value


@torch.compile(backend="eager")
def weighted_loss(errors, weight):
    return errors.square().mean() * weight


result = weighted_loss(torch.ones(3), LossWeight(0.5))
