# /// script
# requires-python = ">=3.13"
# dependencies = ["torch>=2.15"]
# ///
"""Building a `SimpleNamespace` from a dict whose keys are `StrEnum` members.

Python takes any subclass of `str` as an attribute's name; Dynamo takes only `str` itself.
"""

from enum import StrEnum
from types import SimpleNamespace

import torch


class Statistic(StrEnum):
    MEAN = "mean"
    STD = "std"


@torch.compile(backend="eager")
def standardize(x):
    stats = SimpleNamespace({Statistic.MEAN: x.mean(), Statistic.STD: x.std()})
    return (x - stats.mean) / stats.std


result = standardize(torch.arange(3.0))
