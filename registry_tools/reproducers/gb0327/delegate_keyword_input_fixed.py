# /// script
# [tool.regtool]
# changes = """Under Inductor this example fails to compile, since its module was not lowered by
# ExecuTorch (torch 2.13)."""
# ///
"""Pass the inputs by position.

They go in the order in which the module was exported.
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
    return executorch_call_delegate(lowered, x)


result = infer(torch.ones(3))
