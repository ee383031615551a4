"""Advance the generator outside, and pass in its value.

The caller now drives the generator, so what it sends cannot be computed in the same graph.
"""

import torch


def schedule(rate):
    while True:
        rate *= yield rate


@torch.compile(backend="eager")
def step(gradient, rate):
    return gradient * rate


rates = schedule(1.0)
next(rates)
result = step(torch.ones(3), rates.send(0.5))
