"""Write the class method with `def`.

It calls the same built-in, at the cost of one more Python call in eager.
"""

import torch


class Scaler:
    factor = 2

    @classmethod
    def option(cls, name):
        return getattr(cls, name)


@torch.compile(backend="eager")
def rescale(x, scaler):
    return x * scaler.option("factor")


result = rescale(torch.ones(3), Scaler())
