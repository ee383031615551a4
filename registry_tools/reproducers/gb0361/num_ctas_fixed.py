"""Leave `num_ctas` out of the launch.

One is the default, so nothing changes. Another value belongs in a `triton.Config`, given to
`triton.autotune`.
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
    double[(1,)](x, out, SIZE=4)
    return out


result = step(torch.ones(4, device="cuda"))
