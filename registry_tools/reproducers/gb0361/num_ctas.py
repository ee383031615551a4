# /// script
# dependencies = ["triton"]
# [tool.regtool]
# device = "cuda"
# ///
"""Passing `num_ctas` in the launch of a Triton kernel.

Dynamo carries `num_warps` and `num_stages` from a launch into the graph, but refuses `num_ctas`
there, even at its default of 1. Other parts of a launch that it cannot record give this id too.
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
    double[(1,)](x, out, SIZE=4, num_ctas=1)
    return out


result = step(torch.ones(4, device="cuda"))
