# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Reading a generator's local variables through `gi_frame`.

Dynamo inlines the generator and keeps only a thin stand-in for its frame, which has no `f_locals`.
"""

import torch


def halvings(x):
    scale = 0.5
    yield x * scale


@torch.compile(backend="eager")
def rescale(x):
    stream = halvings(x)
    y = next(stream)
    return y + stream.gi_frame.f_locals["scale"]


result = rescale(torch.ones(3))
