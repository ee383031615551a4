"""Use the values of the members as names.

The function that is called receives plain strings, not members of the enum.
"""

import enum
import functools

import torch


class Option(str, enum.Enum):
    MIN = "min"


def clip(x, **limits):
    return x.clamp(min=limits["min"])


options = {Option.MIN.value: 0.0}
rectify = functools.partial(clip, **options)


@torch.compile(backend="eager")
def step(x):
    return rectify(x) + 1


result = step(torch.tensor([-1.0, 2.0]))
