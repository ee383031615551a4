# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Calling `torch.add` on dynamic sizes alone.

With `dynamic=True` both arguments are symbolic integers, and there is no tensor among them. This
breaks only where the environment variable `TENSORIFY_PYTHON_SCALARS` is `0`; by default the call
is traced.
"""

import os

import torch

os.environ["TENSORIFY_PYTHON_SCALARS"] = "0"


@torch.compile(backend="eager", dynamic=True)
def scale(x):
    return x / torch.add(x.shape[0], x.shape[1])


result = scale(torch.ones(2, 3))
