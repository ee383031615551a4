"""Ask an instance for its fields.

The answer is the same. Where there is no instance, call `fields` outside the compiled function.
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
    return total / len(dataclasses.fields(losses))


result = average(torch.ones(3))
