# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# example-of = ["call:tolist call:split call:mean|sum"]
# ///
"""Splitting packed sequences by `lengths.tolist()`.

`tolist()` reads each element as `.item()` would, and here the values decide the shapes of the
pieces. If the call is in a library, compile the modules around it.
"""

import torch


@torch.compile(backend="eager")
def sequence_sums(tokens, lengths):
    pieces = tokens.split(lengths.tolist())
    return torch.stack([piece.sum() for piece in pieces])


result = sequence_sums(torch.arange(5.0), torch.tensor([2, 3]))
