# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Building a nested tensor with `layout=torch.strided`.

Of the two layouts for nested tensors, only the jagged one can be traced. The strided one keeps
each component's size in C++ metadata that Dynamo's stand-in tensors do not model.
"""

import torch


@torch.compile(backend="eager")
def double(short, long):
    return torch.nested.nested_tensor([short, long], layout=torch.strided) * 2


result = double(torch.ones(2), torch.ones(3)).unbind()
