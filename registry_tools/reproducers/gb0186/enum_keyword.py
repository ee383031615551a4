# /// script
# [tool.regtool]
# contrived = true
# ///
"""Calling a `functools.partial` whose keyword names are enum members.

Python accepts a subclass of `str` as a keyword name, but Dynamo wants a plain string. It happens
when a dictionary of options keyed by a string enum is unpacked with `**`.
"""

import enum
import functools

import torch


class Option(str, enum.Enum):
    MIN = "min"


def clip(x, **limits):
    return x.clamp(min=limits["min"])


options = {Option.MIN: 0.0}
rectify = functools.partial(clip, **options)


@torch.compile(backend="eager")
def step(x):
    return rectify(x) + 1


result = step(torch.tensor([-1.0, 2.0]))
