# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# contrived = true
# ///
"""Giving `executorch_call_delegate` an exported program in place of a lowered module.

This internal operator expects the `nn.Module` that ExecuTorch's lowering returns, which keeps the
program in `original_module`. The program alone fails in eager too.
"""

import torch
from torch._higher_order_ops import executorch_call_delegate

program = torch.export.export(torch.nn.Tanh(), (torch.ones(3),))


@torch.compile(backend="eager")
def infer(x):
    return executorch_call_delegate(program, x)


result = infer(torch.ones(3))
