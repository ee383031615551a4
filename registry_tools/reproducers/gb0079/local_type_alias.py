# /// script
# requires-python = ">=3.12"
# dependencies = ["torch>=2.13"]
# ///
"""A `type` statement inside a compiled function.

Unlike an annotation on a local, the statement runs: it builds an alias object at every call, with
an instruction that Dynamo does not trace.
"""

import torch


@torch.compile(backend="eager")
def moments(x):
    type Pair = tuple[torch.Tensor, torch.Tensor]
    pair: Pair = x.mean(), x.var()
    return pair


result = moments(torch.arange(3.0))
