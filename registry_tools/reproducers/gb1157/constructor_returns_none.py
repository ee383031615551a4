# /// script
# requires-python = ">=3.13"
# dependencies = ["torch>=2.15"]
# [tool.regtool]
# contrived = true
# ///
"""`copy.replace` on a `SimpleNamespace` subclass whose constructor can return something else.

The copy starts as a call of the class with no arguments, and this contrived class answers that
with `None`. Eager raises `TypeError`.
"""

import copy
from types import SimpleNamespace

import torch


class Options(SimpleNamespace):
    def __new__(cls, **fields):
        return super().__new__(cls) if fields else None


defaults = Options(scale=2, shift=1)


@torch.compile(backend="eager")
def transform(x):
    options = copy.replace(defaults, scale=3)
    return x * options.scale + options.shift


result = transform(torch.ones(3))
