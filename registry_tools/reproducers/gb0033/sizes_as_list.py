# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# example-of = ["call:tolist word:*size*|*count*|*len*|*split* !call:argsort|sort"]
# ///
"""Turning a tensor of sizes into a list.

Mixture-of-experts layers and packed batches split a tensor by sizes that depend on the data.
"""

import torch


@torch.compile(backend="eager")
def by_group(x, sizes):
    first, second = x.split(sizes.tolist())
    return torch.cat([first * 2, second + 1])


result = by_group(torch.arange(5.0), torch.tensor([2, 3]))
