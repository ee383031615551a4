"""Calling `dataclasses.fields` on a class.

Dynamo replaces `fields` with a version of its own that handles only instances. Eager accepts
either.
"""

import dataclasses

import torch


@dataclasses.dataclass
class Losses:
    policy: float = 1.0
    value: float = 2.0


losses = Losses()


@torch.compile(backend="eager")
def average(total):
    return total / len(dataclasses.fields(Losses))


result = average(torch.ones(3))
