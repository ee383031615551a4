# /// script
# dependencies = ["torch<2.14"]
# ///
"""Keep only the computation in the compiled function.

The warning and the assertion stay in eager code, so the flag is not needed.
"""

import unittest
import warnings

import torch

case = unittest.TestCase()


@torch.compile(backend="eager")
def double(x):
    return x * 2


with case.assertWarns(UserWarning):
    warnings.warn("double is deprecated")
result = double(torch.ones(3))
