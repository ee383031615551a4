# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling a `torch.Generator` method found with `object.__getattribute__`.

A generator's state lives in C++, and the graph has no operation to read or change it. The plain
call `generator.initial_seed()` breaks too, but is reported as GB0007.
"""

import torch


@torch.compile(backend="eager")
def double_with_seed(x, generator):
    return x * 2, object.__getattribute__(generator, "initial_seed")()


result = double_with_seed(torch.ones(3), torch.Generator().manual_seed(7))
