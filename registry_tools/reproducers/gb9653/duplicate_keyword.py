# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Passing a keyword both by name and through a `dict` subclass with its own `__iter__`.

Such a mapping is expanded key by key, and Dynamo stops at a key that the call already has. Eager
raises `TypeError` for the repeated keyword.
"""

import torch


class Options(dict):
    def __iter__(self):
        return iter(sorted(self.keys()))


@torch.compile(backend="eager")
def clip(x, options):
    return torch.clamp(x, min=0, **options)


result = clip(torch.arange(4.0), Options(min=1, max=2))
