"""Importing a name whose entry in `sys.modules` is not a module.

Python lets any object stand in for a module, which lazy loaders and settings packages make use of.
Dynamo's `import` accepts only real modules.
"""

import sys

import torch


class Settings:
    scale = 2.0


sys.modules["settings"] = Settings()


@torch.compile(backend="eager")
def rescale(x):
    import settings

    return x * settings.scale


result = rescale(torch.ones(3))
