# /// script
# [tool.regtool]
# example-of = ["word:generator", "named:Generator"]
# ///
"""Passing a `torch.Generator` to a random operation.

Each argument of a torch call has to be written into the graph, and Dynamo has no way to write a
`Generator` there. Sampling code that takes a `generator=` for repeatable output breaks at every
draw; if that code is a library's, pass no generator and call `torch.manual_seed` beforehand.
"""

import torch


@torch.compile(backend="eager")
def add_noise(latents, generator):
    noise = torch.randn(latents.shape, generator=generator)
    return latents + 0.1 * noise


generator = torch.Generator().manual_seed(7)
result = add_noise(torch.ones(3), generator)
