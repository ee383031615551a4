# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Put the descriptor on the class before the call.

It is installed once instead of at every call.
"""

import torch


class Default:
    def __get__(self, instance, owner):
        return 2


class Settings:
    scale = Default()


@torch.compile(backend="eager")
def amplify(x):
    return x * Settings.scale if hasattr(Settings, "scale") else x


result = amplify(torch.ones(3))
