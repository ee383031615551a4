# /// script
# dependencies = ["torch>=2.10,<2.16"]
# ///
"""Assigning to the `real` attribute of a complex tensor.

`real` looks like a plain attribute, but its setter is C++ that writes into the tensor. Dynamo
cannot replay that as an ordinary attribute store.
"""

import torch


@torch.compile(backend="eager")
def set_real(spectrum, values):
    spectrum.real = values
    return spectrum * 2


result = set_real(torch.zeros(3, dtype=torch.complex64), torch.ones(3))
