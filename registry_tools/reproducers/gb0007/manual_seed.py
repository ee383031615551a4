# /// script
# [tool.regtool]
# example-of = ["named:manual_seed|seed|manual_seed_all"]
# ///
"""Seeding the random number generator in a compiled function.

`torch.manual_seed` changes the generators' state, which is not something that a graph records, and
torch marks it as not to be traced. People meet it in validation and sampling code that wants the
same noise at every call.
"""

import torch


@torch.compile(backend="eager")
def add_noise(image):
    torch.manual_seed(1234)
    return image + 0.1 * torch.randn_like(image)


result = add_noise(torch.ones(3))
