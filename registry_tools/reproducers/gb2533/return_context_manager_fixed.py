"""Return the tensor, and create the context manager in the caller.

The context manager's own code now runs uncompiled.
"""

import contextlib

import torch


@contextlib.contextmanager
def scaled(x):
    yield x * 2


@torch.compile(backend="eager")
def prepare(x):
    return x + 1


with scaled(prepare(torch.ones(3))) as activations:
    result = activations
