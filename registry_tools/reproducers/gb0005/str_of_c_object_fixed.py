# /// script
# dependencies = ["torch<2.14"]
# ///
"""Convert the object before the call.

The compiled function now takes a string, and compiles again for each new one.
"""

from decimal import Decimal

import torch


@torch.compile(backend="eager")
def label(x, threshold):
    return {threshold: x.relu()}


result = label(torch.ones(3), str(Decimal("0.5")))
