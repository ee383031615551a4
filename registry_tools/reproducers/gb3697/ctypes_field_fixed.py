"""Fill in the structure outside the compiled function.

Whatever the field needs has to be known to the caller, or returned to it.
"""

import ctypes

import torch


class Header(ctypes.Structure):
    _fields_ = [("rows", ctypes.c_int)]


@torch.compile(backend="eager")
def pack(x):
    return x * 2


header = Header()
packed = pack(torch.ones(3))
header.rows = packed.shape[0]
result = packed, header.rows
