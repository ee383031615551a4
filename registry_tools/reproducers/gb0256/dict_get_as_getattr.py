# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Borrowing a `dict` method as `__getattr__`.

This is a common way to read a dict's keys as attributes. Dynamo steps into `__getattr__` only when
it is a Python function, and `dict.__getitem__` is written in C.
"""

import torch


class Settings(dict):
    __getattr__ = dict.__getitem__


@torch.compile(backend="eager")
def amplify(x, settings):
    return x * settings.scale


result = amplify(torch.ones(3), Settings(scale=2))
