# /// script
# dependencies = ["torch<2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Calling `str` on an object that hides its underscore attributes.

Python finds `__str__` on the class, so eager works. Dynamo asks the instance, and this
`__getattribute__` denies both `__str__` and `__repr__`.
"""

import torch


class PublicView:
    def __getattribute__(self, name):
        if name.startswith("_") and name != "__class__":
            raise AttributeError(name)
        return object.__getattribute__(self, name)

    def __str__(self):
        return "train"


@torch.compile(backend="eager")
def rescale(x, mode):
    return x * 2 if str(mode) == "train" else x


result = rescale(torch.ones(3), PublicView())
