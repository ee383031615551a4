# /// script
# [tool.regtool]
# changes = """The weight has another shape, which removes an error that the program has in eager
# too."""
# ///
"""Correct the shapes.

The inner sizes of a matrix product have to agree.
"""

import torch


@torch.compile(backend="eager")
def project(x, weight):
    return x @ weight


result = project(torch.ones(2, 3), torch.ones(3, 5))
