# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = "`__mro__` ends with `object` again."
# ///
"""Give the metaclass's property a name of its own.

Code that wants the shortened list must ask for it by that name.
"""

import torch


class HideObject(type):
    @property
    def lineage(cls):
        return tuple(type.mro(cls)[:-1])


class Transform(metaclass=HideObject):
    def apply(self, x):
        return x * 2


class Augment(Transform):
    pass


@torch.compile(backend="eager")
def preprocess(x, transform):
    return transform.apply(x)


result = preprocess(torch.ones(3), Augment())
