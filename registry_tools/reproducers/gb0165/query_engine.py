# /// script
# dependencies = ["torch<2.15"]
# [tool.regtool]
# contrived = true
# ///
"""Calling a method of the autograd engine.

The engine is a C++ object behind private API, and its answers depend on the backward pass that is
running, so Dynamo cannot work them out while tracing.
"""

import torch

engine = torch.autograd.Variable._execution_engine


@torch.compile(backend="eager")
def double(x):
    return x * 2, engine.is_checkpoint_valid()


result = double(torch.ones(3))
