# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Returning an object made by a `@contextmanager` function.

The object wraps a generator that Dynamo only simulated, so there is no real one to hand to the
caller. Creating it and entering it within the compiled function is fine.
"""

import contextlib

import torch


@contextlib.contextmanager
def scaled(x):
    yield x * 2


@torch.compile(backend="eager")
def prepare(x):
    return scaled(x + 1)


with prepare(torch.ones(3)) as activations:
    result = activations
