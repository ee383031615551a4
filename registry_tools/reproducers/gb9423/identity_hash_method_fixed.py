# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Look the entry up before the call.

The function receives the value, and no longer sees the table.
"""

import functools

import torch

clip = functools.partial(torch.clamp, min=0)
gains = {clip.__hash__(): 2.0}


@torch.compile(backend="eager")
def activate(x, activation, gain):
    return activation(x) * gain


result = activate(torch.ones(3), clip, gains[clip.__hash__()])
