# /// script
# dependencies = ["numpy"]
# [tool.regtool]
# example-of = ["named:Generator|RandomState"]
# ///
"""Drawing a mixup weight from a NumPy `Generator`.

The generator's methods are compiled code with state of their own, so there is no bytecode for
Dynamo to follow. This id covers most methods of objects written in C; the message names the class
and the method.
"""

import numpy as np
import torch

rng = np.random.default_rng(0)


@torch.compile(backend="eager")
def mixup(first, second):
    weight = rng.beta(0.4, 0.4)
    return weight * first + (1 - weight) * second


result = mixup(torch.ones(3), torch.zeros(3))
