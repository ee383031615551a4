# /// script
# dependencies = ["torch>=2.13,<2.16"]
# [tool.regtool]
# contrived = true
# ///
"""Deleting a field of a `ctypes.Structure`.

Each field is a descriptor written in C, so Dynamo cannot tell what `del` does to it and leaves
that to Python. A structure's layout is fixed, so this fails in eager too.
"""

import ctypes

import torch


class Header(ctypes.Structure):
    _fields_ = [("rows", ctypes.c_int)]


@torch.compile(backend="eager")
def unpack(x, header):
    del header.rows
    return x * 2


header = Header(rows=3)
result = unpack(torch.ones(3), header), header.rows
