# /// script
# [tool.regtool]
# changes = """It removes an error that `torch.cond` gives without `torch.compile` too, and the
# branches no longer return their `None`."""
# ///
"""Keep only the tensors in what the branches return.

An output that just one branch has needs a placeholder tensor in the other.
"""

import torch


def attend(x):
    return x.softmax(0), None


def skip(x):
    return x.clone(), None


@torch.compile(backend="eager")
def maybe_attend(x):
    output = torch.cond(x.sum() > 0, lambda x: attend(x)[0], lambda x: skip(x)[0], (x,))
    return output


result = maybe_attend(torch.ones(3))
