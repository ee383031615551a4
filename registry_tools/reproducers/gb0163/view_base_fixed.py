# /// script
# [tool.regtool]
# changes = """Under Inductor, tensors of the subclass that require a gradient can be an error
# (torch 2.13)."""
# ///
"""Pass the base tensor as an argument.

The caller has to keep hold of it.
"""

import torch


class Tagged(torch.Tensor):
    pass


@torch.compile(backend="eager")
def share_of_total(part, whole):
    return part / whole.sum()


whole = torch.arange(4.0).as_subclass(Tagged).clone()
result = share_of_total(whole[:2], whole)
