"""Wrapping a module's `__getattr__` in `functools.cache`.

The wrapper is a C object, and Dynamo inlines `__getattr__` only if it is a Python function. This
id belongs to modules that are specialized, which `torch.compile` does only if they set the
undocumented `torchdynamo_force_dynamic = False`.
"""

import functools

import torch
from torch import nn


class Scaler(nn.Module):
    torchdynamo_force_dynamic = False

    @functools.cache
    def __getattr__(self, name):
        return 2.0 if name == "gain" else super().__getattr__(name)


scaler = Scaler()


@torch.compile(backend="eager")
def amplify(x):
    return x * scaler.gain


result = amplify(torch.ones(3))
