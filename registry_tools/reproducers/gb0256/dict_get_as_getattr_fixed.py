"""Write `__getattr__` as a method.

As before, a missing name raises `KeyError`; turn that into `AttributeError` if `hasattr` has to
work.
"""

import torch


class Settings(dict):
    def __getattr__(self, name):
        return self[name]


@torch.compile(backend="eager")
def amplify(x, settings):
    return x * settings.scale


result = amplify(torch.ones(3), Settings(scale=2))
