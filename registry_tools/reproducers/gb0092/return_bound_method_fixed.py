# /// script
# [tool.regtool]
# changes = "Under Inductor, a scale of zero gives a gradient of NaN where eager gives 0."
# ///
"""Return the object, and take the method in the caller.

The method runs uncompiled, unless you compile it too.
"""

import torch


class Scaler:
    def __init__(self, scale):
        self.scale = scale

    def apply(self, x):
        return x / self.scale


@torch.compile(backend="eager")
def fit(x):
    return Scaler(x.max())


normalize = fit(torch.arange(3.0)).apply
result = normalize(torch.ones(3))
