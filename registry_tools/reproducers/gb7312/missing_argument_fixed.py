# /// script
# dependencies = ["torch<2.14"]
# ///
"""Pass the missing argument.

An unknown keyword or a surplus argument needs the same kind of correction.
"""

import torch


def shift(x, bias):
    return x + bias


@torch.compile(backend="eager")
def project(x):
    return shift(x * 2, 1.0)


result = project(torch.ones(3))
