# /// script
# [tool.regtool]
# compiles = 4
# example-of = ["changed:size changed:static !changed:parameter"]
# ///
"""Changing sizes under `dynamic=False`.

That option asks for a graph for each size, so every new length compiles again.
"""

import torch


@torch.compile(backend="eager", dynamic=False)
def pool(tokens):
    return tokens.mean(1)


result = [pool(torch.ones(2, length)) for length in (5, 9, 7, 12)]
