# /// script
# dependencies = ["torch<2.14"]
# [tool.regtool]
# example-of = ["named:range !named:NumpyNdarrayVariable"]
# ///
"""Looping over `range` of a tensor.

Dynamo unrolls loops, so it needs the number of rounds while tracing, and a tensor has no value
then. The message lists the argument types: this id often means a familiar builtin with an
unexpected argument. torch 2.16 reports it as GB0124.
"""

import torch


@torch.compile(backend="eager")
def smooth(signal, rounds):
    for _ in range(rounds):
        signal = (signal + signal.roll(1)) / 2
    return signal


rounds = torch.tensor(2)
result = smooth(torch.arange(4.0), rounds)
