# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = "The text has only the attributes that you name."
# ///
"""Format the attributes that you need.

Attribute access sees the postponed write, but you have to name each attribute.
"""

import torch


class Settings:
    scale = 1


@torch.compile(backend="eager")
def rescale(x):
    Settings.scale = 2
    return x * Settings.scale, repr({"scale": Settings.scale})


y, summary = rescale(torch.ones(3))
result = y, "'scale': 2" in summary
