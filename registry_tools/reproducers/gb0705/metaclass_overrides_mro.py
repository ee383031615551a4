# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Using an inherited method of a class whose metaclass overrides `__mro__`.

Dynamo guards an inherited attribute by reading it back through the class's `__mro__` and
`__dict__`. If a metaclass intercepts either, the guard would run your code, and might see
something other than what Python uses.
"""

import torch


class HideObject(type):
    @property
    def __mro__(cls):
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
