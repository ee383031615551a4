# /// script
# [tool.regtool.other-data]
# "torch.optim.Adam([torch.nn.Parameter(torch.ones(3))])" = [
#     "torch.optim.Adam([torch.nn.Parameter(torch.ones(3))], capturable=True)",
# ]
# ///
"""Read the setting outside, and pass it in.

The function gets the real value as a plain `bool`, and is compiled again if it changes.
"""

import torch


class CaptureMode:
    def __init__(self, group):
        self.group = group

    def __bool__(self):
        return self.group["capturable"]


optimizer = torch.optim.Adam([torch.nn.Parameter(torch.ones(3))])


@torch.compile(backend="eager")
def scale(x, capturable):
    if capturable:
        return x
    return x * 2


result = scale(torch.ones(3), bool(CaptureMode(optimizer.param_groups[0])))
