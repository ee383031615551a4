# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling `__new__` of a type that is written in C.

To build an object while tracing, Dynamo has to know what its `__new__` does. It knows that for
Python classes and a few built-in types, and `Decimal` is not among them.
"""

from decimal import Decimal

import torch


@torch.compile(backend="eager")
def discount(prices):
    return prices * 0.75, Decimal.__new__(Decimal, "0.75")


result = discount(torch.ones(3))
