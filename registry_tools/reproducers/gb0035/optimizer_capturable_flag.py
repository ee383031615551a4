# /// script
# dependencies = ["torch>=2.15"]
# [tool.regtool]
# contrived = true
# ///
"""Returning an optimizer's `capturable` setting from `__bool__`.

Dynamo replaces that setting with a stand-in, so that it can trace the optimizer as capturable and
still give back the original value. The stand-in is a `bool` but not a constant, so a `__bool__`
that returns it cannot decide a branch.
"""

import torch


class CaptureMode:
    def __init__(self, group):
        self.group = group

    def __bool__(self):
        return self.group["capturable"]


optimizer = torch.optim.Adam([torch.nn.Parameter(torch.ones(3))])


@torch.compile(backend="eager")
def scale(x):
    if CaptureMode(optimizer.param_groups[0]):
        return x
    return x * 2


result = scale(torch.ones(3))
