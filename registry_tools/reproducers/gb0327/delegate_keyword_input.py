# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Passing an input to `executorch_call_delegate` by keyword.

This internal operator runs a module that ExecuTorch has lowered to a backend, and forwards its
inputs by position only; the call fails in eager too. A small class stands in for the lowered module
here.
"""

import torch
from torch._higher_order_ops import executorch_call_delegate


class Lowered(torch.nn.Module):
    def __init__(self, program):
        super().__init__()
        self.original_module = program


lowered = Lowered(torch.export.export(torch.nn.Tanh(), (torch.ones(3),)))


@torch.compile(backend="eager")
def infer(x):
    return executorch_call_delegate(lowered, input=x)


result = infer(torch.ones(3))
