"""Look the member up outside, and pass its value.

An argument is something that Dynamo can check. The caller now does the look-up.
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
def probabilities(logits, sampling):
    return (logits / sampling.temperature).softmax(-1)


result = probabilities(torch.arange(3.0), Preset["SHARP"].value)
