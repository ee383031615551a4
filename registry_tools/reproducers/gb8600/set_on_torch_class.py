# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Setting an attribute on one of torch's own classes.

The assignment changes every instance in the process, not only what the compiled function uses.
Dynamo replays such writes for your classes, but not for one defined in `torch` or in a package
whose name starts with `torch_`.
"""

import torch

layer = torch.nn.Identity()


@torch.compile(backend="eager")
def predict(x):
    torch.nn.Identity.gain = 2
    return layer(x) * layer.gain


result = predict(torch.ones(3))
