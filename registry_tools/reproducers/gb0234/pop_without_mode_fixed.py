"""Suspend modes with the private `torch._C.DisableTorchFunction`.

It works whether or not a mode is active. It turns off all modes, and tensor subclasses'
`__torch_function__` too, not just the innermost mode.
"""

import torch


@torch.compile(backend="eager")
def double_without_mode(x):
    with torch._C.DisableTorchFunction():
        doubled = x * 2
    return doubled


result = double_without_mode(torch.ones(3))
