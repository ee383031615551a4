"""Write from the caller.

Progress can then be reported only between calls, not from the middle of one.
"""

import sys

import torch


@torch.compile(backend="eager")
def evaluate(batch):
    error = batch.square().mean()
    return error.sqrt()


result = evaluate(torch.ones(3))
sys.stdout.write(".")
