# /// script
# [tool.regtool]
# compiles = 2
# ///
"""Leave `dynamic=False` out.

The second compile then takes any length. If you need static graphs, as for CUDA graphs, pad to a
few fixed lengths instead.
"""

import torch


@torch.compile(backend="eager")
def pool(tokens):
    return tokens.mean(1)


result = [pool(torch.ones(2, length)) for length in (5, 9, 7, 12)]
