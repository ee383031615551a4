# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# contrived = true
# ///
"""Binding a built-in class method to something that only looks like a class.

This is contrived, and fails in eager. Dynamo takes the type of a comparison attribute such as
`__lt__` from what the class stores, but its value from a real lookup. Here the stored object is a
class, and the lookup runs its metaclass's `__get__`, which gives a string.
"""

import torch


class ReadsAsName(type):
    def __get__(cls, instance, owner):
        return cls.__name__


class Table(dict, metaclass=ReadsAsName):
    pass


class Holder:
    __lt__ = Table


fromkeys = vars(dict)["fromkeys"]


@torch.compile(backend="eager")
def spread(x):
    return fromkeys.__get__(None, Holder.__lt__)("ab", x + 1)


result = spread(torch.ones(3))
