# /// script
# [tool.regtool]
# changes = """Two tensors that start at one address, such as a tensor and its view, are no longer
# noticed, and give another result."""
# ///
"""Compare the tensors with `is`.

That catches the same tensor passed twice, but not two views of one storage. Where those can occur,
compare the pointers outside and pass in the answer.
"""

import torch


@torch.compile(backend="eager")
def accumulate(total, update):
    if total is update:
        update = update.clone()
    return total.mul_(0.5).add_(update)


result = accumulate(torch.ones(3), torch.arange(3.0))
