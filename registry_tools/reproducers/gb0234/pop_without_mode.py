# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# contrived = true
# ///
"""Popping a torch function mode when none is active.

Code that suspends the current mode with the private `torch._C._pop_torch_function_stack` assumes
that there is one. With an empty stack, eager fails too.
"""

import torch


@torch.compile(backend="eager")
def double_without_mode(x):
    mode = torch._C._pop_torch_function_stack()
    doubled = x * 2
    torch._C._push_on_torch_function_stack(mode)
    return doubled


result = double_without_mode(torch.ones(3))
