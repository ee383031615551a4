# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Parsing a string made from tensors with `int(text, base)`.

Dynamo parses strings at compile time, and this one has no text until the tensors have values.
"""

import torch


@torch.compile(backend="eager")
def rescale(x, bits):
    return x * int("{}{}".format(bits[0], bits[1]), 2)


result = rescale(torch.ones(3), torch.tensor([1, 0]))
