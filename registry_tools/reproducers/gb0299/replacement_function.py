# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Giving a compiled pattern's `sub` a function that uses a tensor.

Dynamo runs the methods of a pattern for real while tracing, so every argument must be a real
object. A function that closes over a tensor is not one yet.
"""

import re

import torch

PLACEHOLDER = re.compile(r"<rows>")


@torch.compile(backend="eager")
def summarize(x):
    return x.mean(), PLACEHOLDER.sub(lambda match: str(len(x)), "mean of <rows> rows")


result = summarize(torch.ones(3))
