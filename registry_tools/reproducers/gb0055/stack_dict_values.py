# /// script
# [tool.regtool]
# example-of = ["call:stack|cat call:values"]
# ///
"""Passing `dict.values()` to `torch.stack`.

`torch.stack` takes a list or a tuple, so this is a `TypeError` in eager too. Dynamo fails first,
while writing the arguments into the graph, and its message does not mention the mistake.
"""

import torch


@torch.compile(backend="eager")
def total_loss(losses):
    return torch.stack(losses.values()).sum()


result = total_loss({"box": torch.tensor(0.5), "class": torch.tensor(1.5)})
