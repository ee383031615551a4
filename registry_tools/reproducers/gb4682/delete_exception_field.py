# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Deleting a field that a built-in type stores in C.

What `del` does to such a field depends on its C type: some read back as `None`, and others raise.
Dynamo cannot see which kind it is.
"""

import torch


class LoadError(OSError):
    pass


error = LoadError(2, "not found", "weights.pt")


@torch.compile(backend="eager")
def fall_back(x, error):
    del error.filename
    return x * 2


result = fall_back(torch.ones(3), error), error.filename
