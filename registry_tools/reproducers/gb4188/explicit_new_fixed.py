# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Build the object outside the compiled function.

A `Decimal` cannot change, so every call can return the same one.
"""

from decimal import Decimal

import torch

RATE = Decimal("0.75")


@torch.compile(backend="eager")
def discount(prices):
    return prices * 0.75, RATE


result = discount(torch.ones(3))
