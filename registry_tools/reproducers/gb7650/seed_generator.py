# /// script
# dependencies = ["torch>=2.12,<2.16"]
# ///
"""Seeding a `torch.Generator` in a compiled function.

`manual_seed` changes state that lives in C++, and the graph has no operation for that. Methods
that read the state, such as `get_state`, break too.
"""

import torch

generator = torch.Generator()


@torch.compile(backend="eager")
def add_noise(x):
    generator.manual_seed(0)
    return x + torch.randn(3, generator=generator)


result = add_noise(torch.ones(3))
