# /// script
# [tool.regtool]
# contrived = true
# ///
"""Applying `nonstrict_trace` to a function defined in the compiled function.

The private `torch._dynamo.nonstrict_trace` puts a call to the real function in the graph. An inner
function does not exist as an object while Dynamo traces.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    def double(value):
        return value * 2

    return torch._dynamo.nonstrict_trace(double)(x)


result = rescale(torch.ones(3))
