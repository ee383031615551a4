"""Compute the replacement first, and pass it as a string.

It is the same for every match, and `sub` interprets any backslashes in it.
"""

import re

import torch

PLACEHOLDER = re.compile(r"<rows>")


@torch.compile(backend="eager")
def summarize(x):
    return x.mean(), PLACEHOLDER.sub(str(len(x)), "mean of <rows> rows")


result = summarize(torch.ones(3))
