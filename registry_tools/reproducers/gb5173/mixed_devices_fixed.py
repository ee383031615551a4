# /// script
# [tool.regtool]
# changes = "Under Inductor, a `meta` input that requires a gradient fails to compile (torch 2.13)."
# ///
"""Create the tensor on the device of the input.

A factory function with no `device` uses the default one, so each such call needs the argument.
"""

import torch


@torch.compile(backend="eager")
def add_offset(x):
    offset = torch.ones(3, device=x.device)
    return x + offset


result = add_offset(torch.ones(3, device="meta")).shape
