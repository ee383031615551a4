# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Deleting a class attribute, then reading the inherited one.

Dynamo notes the deletion for later, and a read finds that note instead of going on to the base
class. The code is correct in eager.
"""

import torch


class Defaults:
    scale = 1.0


class Settings(Defaults):
    scale = 0.1


@torch.compile(backend="eager")
def finish_warmup(x):
    del Settings.scale
    return x * Settings.scale


result = finish_warmup(torch.ones(3))
