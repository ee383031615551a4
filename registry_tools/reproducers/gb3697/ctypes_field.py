# /// script
# dependencies = ["torch>=2.13,<2.16"]
# ///
"""Assigning to a field of a `ctypes.Structure`.

Each field is a descriptor whose setter is written in C. Dynamo handles properties, slots and
descriptors written in Python, but cannot tell what this one does.
"""

import ctypes

import torch


class Header(ctypes.Structure):
    _fields_ = [("rows", ctypes.c_int)]


@torch.compile(backend="eager")
def pack(x, header):
    header.rows = x.shape[0]
    return x * 2


header = Header()
result = pack(torch.ones(3), header), header.rows
