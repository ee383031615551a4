# /// script
# dependencies = ["torch>=2.13,<2.14"]
# ///
"""Returning `dict | OrderedDict`.

The result has the class of the right operand. Dynamo gives that class a temporary source (its
record of where a value came from), which it cannot load when it builds the result. The code is
correct in eager.
"""

from collections import OrderedDict

import torch

overrides = OrderedDict(step=1)


@torch.compile(backend="eager")
def report(x):
    return {"loss": x.sum()} | overrides


result = report(torch.ones(3))
