# /// script
# [tool.regtool]
# contrived = true
# ///
"""Reading `_base` of a tensor subclass.

Dynamo does not model exactly which tensor a subclass is a view of, so it refuses this private
attribute.
"""

import torch


class Tagged(torch.Tensor):
    pass


@torch.compile(backend="eager")
def share_of_total(part):
    return part / part._base.sum()


whole = torch.arange(4.0).as_subclass(Tagged).clone()
result = share_of_total(whole[:2])
