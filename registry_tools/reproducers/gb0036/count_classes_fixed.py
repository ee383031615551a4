# /// script
# [tool.regtool]
# changes = "A class beyond the count is an error."
# ///
"""Add the counts into a tensor of fixed size.

You have to know the number of classes, and a value beyond it is now an error, where `bincount`
would grow.
"""

import torch


@torch.compile(backend="eager")
def expert_load(choice):
    counts = choice.new_zeros(4).index_add(0, choice, torch.ones_like(choice))
    return counts / len(choice)


result = expert_load(torch.tensor([0, 2, 2, 1]))
