"""Work out the number before the call.

The compiled function receives a plain integer, and may compile again when that changes.
"""

import torch


@torch.compile(backend="eager")
def aligned_part(x, padding):
    return x[padding // x.element_size() :] * 2


window = torch.arange(32.0)[1:]
result = aligned_part(window, (~window.data_ptr() + 1) & 15)
