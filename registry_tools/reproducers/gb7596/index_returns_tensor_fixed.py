"""Store the position as an `int`.

The conversion happens once, outside the compiled function. Each position gets a graph of its own.
"""

import torch


class Axis:
    def __init__(self, position):
        self.position = int(position)

    def __index__(self):
        return self.position


@torch.compile(backend="eager")
def divide_by_length(x, axis):
    return x / x.shape[axis]


result = divide_by_length(torch.ones(2, 4), Axis(torch.tensor(1)))
