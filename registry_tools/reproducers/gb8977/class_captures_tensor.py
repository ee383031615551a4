# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Defining a class whose methods capture a tensor.

With `enable_trace_load_build_class` on (it is off by default), Dynamo builds a class by running
its body at compile time. That needs every captured variable to be a constant, which a tensor is
not.
"""

import torch

torch._dynamo.config.enable_trace_load_build_class = True


@torch.compile(backend="eager")
def center(x):
    offset = x.mean()

    class Shift:
        def apply(self, value):
            return value - offset

    return Shift().apply(x)


result = center(torch.arange(3.0))
