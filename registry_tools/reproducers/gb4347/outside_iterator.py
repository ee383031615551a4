# /// script
# dependencies = ["torch>=2.13,<2.14"]
# [tool.regtool]
# example-of = ["call:next"]
# ///
"""Calling `next` on an iterator that was made outside the compiled function.

The iterator's position is state inside a C object, which Dynamo can neither read nor advance. An
iterator made inside the function is traced without trouble.
"""

import itertools

import torch

batches = itertools.cycle([torch.ones(3), torch.zeros(3)])


@torch.compile(backend="eager")
def score():
    batch = next(batches)
    return batch.square().sum()


result = score()
