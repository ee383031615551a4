# /// script
# [tool.regtool]
# changes = "Under Inductor, `x + 0` gives `x` itself and no copy (torch 2.16)."
# ///
"""Assign the local on every path.

The dot in its name does no harm.
"""

import torch


def total_of(x):
    total = 0
    if x.dim() > 1:
        total = x.sum()
    return x + total


# As a code generator might, give the temporary a name that no source code can clash with.
total_of.__code__ = total_of.__code__.replace(co_varnames=("x", ".total"))

result = torch.compile(total_of, backend="eager")(torch.ones(3))
