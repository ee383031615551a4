# /// script
# dependencies = ["torch>=2.12,<2.14"]
# ///
"""Calling `len` on a container that is written in C.

Dynamo knows the length of lists, tuples and dicts, and traces a `__len__` written in Python. That
of `array.array` is neither.
"""

from array import array

import torch


@torch.compile(backend="eager")
def per_token(loss, tokens):
    return loss / len(tokens)


result = per_token(torch.ones(3), array("i", [7, 8, 9]))
