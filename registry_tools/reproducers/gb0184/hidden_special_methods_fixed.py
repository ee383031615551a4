# /// script
# dependencies = ["torch<2.14"]
# [tool.regtool]
# changes = "Special names such as `__dict__` are no longer hidden."
# ///
"""Let special names through.

Private names stay hidden, but `__dict__` can now be read.
"""

import torch


class PublicView:
    def __getattribute__(self, name):
        if name.startswith("_") and not name.endswith("__"):
            raise AttributeError(name)
        return object.__getattribute__(self, name)

    def __str__(self):
        return "train"


@torch.compile(backend="eager")
def rescale(x, mode):
    return x * 2 if str(mode) == "train" else x


result = rescale(torch.ones(3), PublicView())
