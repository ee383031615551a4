# /// script
# dependencies = ["torch>=2.13,<2.14"]
# ///
"""Using a bare `object()` as a dictionary key.

Dynamo redoes each dictionary lookup on its own stand-ins for the keys. The one for a bare `object`
can be hashed, but has no rule for equality.
"""

import torch

DEFAULT = object()
scales = {DEFAULT: 2.0}


@torch.compile(backend="eager")
def rescale(x):
    return x * scales[DEFAULT]


result = rescale(torch.ones(3))
