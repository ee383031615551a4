# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Passing the launch grid to `wrap_triton` along with the kernel.

`wrap_triton` takes the kernel alone, and the grid goes in square brackets after it:
`wrap_triton(kernel)[grid](...)`. Eager raises `TypeError` before it looks at the kernel, so a
plain function stands in for one here.
"""

import torch


def fill_kernel(pointer):
    pass


@torch.compile(backend="eager")
def fill(x):
    torch.library.wrap_triton(fill_kernel, (1,))(x)
    return x


result = fill(torch.ones(3))
