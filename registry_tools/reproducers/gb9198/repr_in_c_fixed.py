"""Make the string outside, and pass it in.

Dynamo guards on a string's value, so each new label compiles again.
"""

from decimal import Decimal

import torch


@torch.compile(backend="eager")
def labelled_mean(x, label):
    return {label: x.mean()}


result = labelled_mean(torch.ones(3), repr(Decimal("0.75")))
