# /// script
# requires-python = ">=3.12"
# dependencies = ["torch>=2.13"]
# ///
"""Defining a generic function with a bounded type parameter inside a compiled function.

The `def` builds its type parameters each time it runs. Dynamo can trace that for a plain `[T]`, but
not for one with a bound.
"""

import torch


@torch.compile(backend="eager")
def activate(x):
    def double[T: torch.Tensor](value: T) -> T:
        return value + value

    return double(x).relu()


result = activate(torch.ones(3))
