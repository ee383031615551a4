# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Comparing two iterators with `==`.

Iterators define no equality, so Python compares their identities, which Dynamo cannot settle for
two objects of one type that it made while tracing. In eager the test is false whatever they would
yield.
"""

import torch


@torch.compile(backend="eager")
def add_and_compare(a, b):
    return a + b, zip(a.shape, a.stride()) == zip(b.shape, b.stride())


result = add_and_compare(torch.ones(2, 3), torch.ones(3))
