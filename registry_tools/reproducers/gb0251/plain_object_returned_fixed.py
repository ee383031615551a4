# /// script
# [tool.regtool]
# changes = "Under Inductor `std` does not warn of an empty input."
# ///
"""Return a tuple, and build the object in the caller.

Each caller has to know the order of the fields.
"""

from dataclasses import dataclass

import torch


@dataclass
class Moments:
    mean: torch.Tensor
    std: torch.Tensor


@torch._dynamo.nonstrict_trace
def measure(x):
    return x.mean(), x.std()


@torch.compile(backend="eager")
def normalize(x):
    moments = Moments(*measure(x))
    return (x - moments.mean) / moments.std


result = normalize(torch.arange(4.0))
