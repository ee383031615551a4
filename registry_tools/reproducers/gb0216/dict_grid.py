# /// script
# dependencies = ["triton"]
# [tool.regtool]
# device = "cuda"
# ///
"""Launching a Triton kernel with a dictionary as its grid.

Triton only indexes the grid and takes its length, so `{0: blocks}` happens to work in eager. Dynamo
has to read the grid while tracing, and knows a tuple, a list, or a function that returns one.
"""

import torch
import triton
import triton.language as tl


@triton.jit
def double(source, target, SIZE: tl.constexpr):
    offsets = tl.arange(0, SIZE)
    tl.store(target + offsets, tl.load(source + offsets) * 2)


@torch.compile(backend="eager")
def step(x):
    out = torch.empty_like(x)
    double[{0: 1}](x, out, SIZE=4)
    return out


result = step(torch.ones(4, device="cuda"))
