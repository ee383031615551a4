# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Make the stand-in a subclass of `types.ModuleType`.

Where the class is not yours to change, move the `import` to module level instead.
"""

import sys
import types

import torch


class Settings(types.ModuleType):
    scale = 2.0


sys.modules["settings"] = Settings("settings")


@torch.compile(backend="eager")
def rescale(x):
    import settings

    return x * settings.scale


result = rescale(torch.ones(3))
