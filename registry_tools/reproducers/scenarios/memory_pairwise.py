# /// script
# [tool.regtool]
# outcome = "user-error"
# ///
"""An intermediate tensor that is too large.

Broadcasting every point against every other asks for 256 TB here. This ran on a CPU, and a GPU
says "CUDA out of memory" instead. It fails uncompiled too.
"""

import torch


@torch.compile(backend="eager")
def spread(points):
    return (points[:, None] - points[None]).square().mean()


result = spread(torch.rand(2**23, 1))
