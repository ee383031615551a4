# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = """`Settings.scale` no longer follows a later change of `Defaults`, and a second call is
# no longer an error."""
# ///
"""Assign the inherited value instead of deleting the override.

`Settings` keeps its own copy, so it does not follow later changes to `Defaults`.
"""

import torch


class Defaults:
    scale = 1.0


class Settings(Defaults):
    scale = 0.1


@torch.compile(backend="eager")
def finish_warmup(x):
    Settings.scale = Defaults.scale
    return x * Settings.scale


result = finish_warmup(torch.ones(3))
