# /// script
# [tool.regtool]
# changes = "Under Inductor `std` does not warn of an empty input."
# ///
"""Use each member's `value`, which is a plain string.

The attributes are the same, but the keys of `vars(stats)` are no longer members of the enum.
"""

from enum import StrEnum
from types import SimpleNamespace

import torch


class Statistic(StrEnum):
    MEAN = "mean"
    STD = "std"


@torch.compile(backend="eager")
def standardize(x):
    stats = SimpleNamespace({Statistic.MEAN.value: x.mean(), Statistic.STD.value: x.std()})
    return (x - stats.mean) / stats.std


result = standardize(torch.arange(3.0))
