# /// script
# [tool.regtool]
# changes = "The level is now a `float32` tensor, so a half-precision sample gives `float32`."
# ///
"""Make the table a tensor.

The look-up becomes an operation in the graph. The entries must share a shape and a dtype, and the
table has to be on the right device; for modules, pass the index as a Python int.
"""

import torch

noise_levels = torch.tensor([1.0, 0.5, 0.25])


@torch.compile(backend="eager")
def scale_input(sample, timestep):
    return sample * noise_levels[timestep]


result = scale_input(torch.ones(3), torch.tensor([1]))
