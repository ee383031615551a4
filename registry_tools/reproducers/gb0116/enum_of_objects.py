"""Looking up an enum member by name, when its value is an object.

The look-up gives Dynamo the member but no path by which to check it at later calls, and without
one it cannot take in an instance of your own class. The code runs in eager.
"""

import dataclasses
import enum

import torch


@dataclasses.dataclass(frozen=True)
class Sampling:
    temperature: float


class Preset(enum.Enum):
    SHARP = Sampling(0.5)
    FLAT = Sampling(2.0)


@torch.compile(backend="eager")
def probabilities(logits, name):
    sampling = Preset[name].value
    return (logits / sampling.temperature).softmax(-1)


result = probabilities(torch.arange(3.0), "SHARP")
