# /// script
# [tool.regtool]
# changes = "The noise no longer follows the shape of the input."
# ///
"""Draw the noise outside, and pass it in.

The generator gives the same numbers as before. The draw is no longer compiled, and the caller has
to know the noise's shape.
"""

import torch


@torch.compile(backend="eager")
def add_noise(latents, noise):
    return latents + 0.1 * noise


generator = torch.Generator().manual_seed(7)
result = add_noise(torch.ones(3), torch.randn(3, generator=generator))
