# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Pass the number as a tensor.

Its value is then data. That does not suit a number that the code branches on, or uses as a size.
"""

import torch


@torch.compile(backend="eager")
def limit(x, most):
    return x.clamp(max=most)


result = [limit(torch.arange(3.0), torch.tensor(most)) for most in (0.5, 0.75, 1.25, 1.5)]
