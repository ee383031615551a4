# /// script
# [tool.regtool]
# compiles = 2
# example-of = ["changed:value changed:number !changed:attribute !changed:learning-rate"]
# mended-by = "number-to-tensor"
# ///
"""A Python number that changes between calls.

Dynamo builds a number into the graph. At the second compile it becomes dynamic, unless some use
of it needs a constant. Then each new value compiles again.
"""

import torch


@torch.compile(backend="eager")
def limit(x, most):
    return x.clamp(max=most)


result = [limit(torch.arange(3.0), most) for most in (0.5, 0.75, 1.25, 1.5)]
