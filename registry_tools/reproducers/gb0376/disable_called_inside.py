# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Calling `torch._dynamo.disable` inside a compiled function.

Making the wrapper is a break of its own, and calling the wrapper is a second one. This is the
private spelling of `torch.compiler.disable`.
"""

import torch


def normalize(x):
    return x / x.max()


@torch.compile(backend="eager")
def rescale(x):
    return torch._dynamo.disable(normalize)(x * 2)


result = rescale(torch.ones(3))
