# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Sending to a generator that was started outside the compiled function.

Dynamo can trace a generator that it saw start. One that is already running is a suspended frame
with state of its own, which Dynamo can neither read nor guard.
"""

import torch


def schedule(rate):
    while True:
        rate *= yield rate


@torch.compile(backend="eager")
def step(gradient, rates):
    return gradient * rates.send(0.5)


rates = schedule(1.0)
next(rates)
result = step(torch.ones(3), rates)
