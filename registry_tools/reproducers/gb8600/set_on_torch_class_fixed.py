# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Set the attribute before the call.

The compiled function still reads it, and compiles again if it changes.
"""

import torch

torch.nn.Identity.gain = 2
layer = torch.nn.Identity()


@torch.compile(backend="eager")
def predict(x):
    return layer(x) * layer.gain


result = predict(torch.ones(3))
