# /// script
# [tool.regtool]
# changes = "Under Inductor, `gelu` of an infinity is infinite, where eager may give NaN."
# ///
"""Look the name up with `getattr`.

Dynamo resolves that while tracing. It takes a name only, not an expression; for more, keep a dict
of functions.
"""

import torch
import torch.nn.functional as F


@torch.compile(backend="eager")
def activate(x, name):
    return getattr(F, name)(x) + F.relu(x)


result = activate(torch.arange(3.0), "gelu")
