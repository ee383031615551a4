# /// script
# [tool.regtool]
# compiles = 3
# example-of = ["changed:value !changed:number|recurring|keys"]
# ///
"""An option that takes a few values.

Each string or flag gets its own graph, and then no more come. That is harmless while they are
few.
"""

import torch


@torch.compile(backend="eager")
def loss(kind, x):
    return (x * {"box": 5.0, "mask": 2.0, "label": 1.0}[kind]).sum()


result = [loss(kind, torch.ones(3)) for kind in ("box", "mask", "label") * 3]
