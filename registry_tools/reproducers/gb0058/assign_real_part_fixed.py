# /// script
# [tool.regtool]
# changes = """Under Inductor, the result has no gradient with respect to the changed `spectrum`.
# That of `values` stays."""
# ///
"""Copy into the view that `real` returns.

The write becomes an in-place operation in the graph, with the same effect.
"""

import torch


@torch.compile(backend="eager")
def set_real(spectrum, values):
    spectrum.real.copy_(values)
    return spectrum * 2


result = set_real(torch.zeros(3, dtype=torch.complex64), torch.ones(3))
