# /// script
# dependencies = ["torch<2.14"]
# ///
"""Using `assertWarns` inside a compiled function.

`enable_trace_unittest` lets Dynamo trace most `TestCase` assertions, but those for warnings are
excluded by name.
"""

import unittest
import warnings

import torch

torch._dynamo.config.enable_trace_unittest = True
case = unittest.TestCase()


@torch.compile(backend="eager")
def double(x):
    with case.assertWarns(UserWarning):
        warnings.warn("double is deprecated")
    return x * 2


result = double(torch.ones(3))
