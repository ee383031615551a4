# /// script
# [tool.regtool]
# example-of = ["named:TextIOWrapper|stdout|stderr", "call:sys.std*"]
# ///
"""Writing progress to `sys.stdout`.

A text stream is an object written in C, so Dynamo has neither bytecode nor a rule for its `write`
and `flush`. Files and `io.StringIO` are the same.
"""

import sys

import torch


@torch.compile(backend="eager")
def evaluate(batch):
    error = batch.square().mean()
    sys.stdout.write(".")
    return error.sqrt()


result = evaluate(torch.ones(3))
