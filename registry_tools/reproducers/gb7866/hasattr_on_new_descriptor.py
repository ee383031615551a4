# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling `hasattr` for a descriptor that the function has just put on a class.

The answer depends on whether the descriptor's `__get__` raises. `getattr` with a default shares
this check and then looks the name up again, so tracing `__get__` here would run it twice.
"""

import torch


class Default:
    def __get__(self, instance, owner):
        return 2


class Settings:
    pass


@torch.compile(backend="eager")
def amplify(x):
    Settings.scale = Default()
    return x * Settings.scale if hasattr(Settings, "scale") else x


result = amplify(torch.ones(3))
