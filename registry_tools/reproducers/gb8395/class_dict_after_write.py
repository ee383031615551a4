# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Formatting a class's `__dict__` after setting a class attribute.

Dynamo postpones the assignment until the graph has run, so the text would show the old value.
Looking up a single key does not break the graph.
"""

import torch


class Settings:
    scale = 1


@torch.compile(backend="eager")
def rescale(x):
    Settings.scale = 2
    return x * Settings.scale, repr(Settings.__dict__)


y, summary = rescale(torch.ones(3))
result = y, "'scale': 2" in summary
