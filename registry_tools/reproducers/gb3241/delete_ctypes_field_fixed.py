"""Reset the field instead, outside the compiled function.

Assigning to it inside would be another break. The field still exists, so readers must take 0 to
mean unset.
"""

import ctypes

import torch


class Header(ctypes.Structure):
    _fields_ = [("rows", ctypes.c_int)]


@torch.compile(backend="eager")
def unpack(x):
    return x * 2


header = Header(rows=3)
header.rows = 0
result = unpack(torch.ones(3)), header.rows
