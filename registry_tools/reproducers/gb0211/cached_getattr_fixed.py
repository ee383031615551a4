"""Leave `__getattr__` undecorated.

Compiled code resolves the look-up once, while tracing. Only code that runs in eager loses the
cache.
"""

import torch
from torch import nn


class Scaler(nn.Module):
    torchdynamo_force_dynamic = False

    def __getattr__(self, name):
        return 2.0 if name == "gain" else super().__getattr__(name)


scaler = Scaler()


@torch.compile(backend="eager")
def amplify(x):
    return x * scaler.gain


result = amplify(torch.ones(3))
