# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# example-of = ["named:datetime|now"]
# ///
"""Stamping a result with `datetime.now()`.

`datetime` is a class written in C, and Dynamo has no rule for `now`. It could not treat the answer
as a constant either, since every later call would get the time of compilation.
"""

from datetime import datetime

import torch

finished = []


@torch.compile(backend="eager")
def evaluate(batch):
    error = batch.square().mean()
    finished.append(datetime.now())
    return error


error = evaluate(torch.ones(3))
result = error, len(finished)
