# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Giving `operator.length_hint` a default that is derived from `hash()`.

The hash of an object created in the compiled function is not a constant to Dynamo. The default
must be range-checked even when, as here, it goes unused.
"""

import operator

import torch


@torch.compile(backend="eager")
def average(x, batches):
    return x / operator.length_hint(batches, hash(object()) % 8)


result = average(torch.ones(3), [1, 2])
