# /// script
# [tool.regtool]
# changes = "The object's entry has the key `layer0` in place of 0."
# ///
"""Use strings as the keys.

Every lookup has to use the new key too.
"""

import torch


class Scales:
    pass


@torch.compile(backend="eager")
def rescale(x, scales):
    scales.__dict__ = {"layer0": 2.0}
    return x * scales.__dict__["layer0"]


result = rescale(torch.ones(3), Scales())
