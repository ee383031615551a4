# /// script
# [tool.regtool]
# changes = """A negative value gives NaN in place of a `ValueError`, and an input may now require a
# gradient."""
# ///
"""Use the tensor operation of the same name.

It needs no Python call for each element, and also works on a GPU. A value outside the domain now
gives `nan` instead of raising `ValueError`.
"""

import torch


@torch.compile(backend="eager")
def root(x):
    return x.sqrt()


result = root(torch.tensor([4.0, 9.0]))
