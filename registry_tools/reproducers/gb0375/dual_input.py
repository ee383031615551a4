# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Passing a dual tensor for forward-mode differentiation.

The fake tensor that Dynamo traces with has no tangent, so the compiled code could return outputs
without one. The function runs in eager, which keeps the derivative.
"""

import torch
from torch.autograd import forward_ad


@torch.compile(backend="eager")
def sine(x):
    return x.sin()


with forward_ad.dual_level():
    dual = forward_ad.make_dual(torch.ones(3), torch.ones(3))
    result = forward_ad.unpack_dual(sine(dual)).tangent
