# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Calling an `inference_mode` method on an object made in the compiled function.

The decorator keeps its context manager in a closure. For a method of a new object, Dynamo has no
path to that closure on which to guard the mode.
"""

import torch


class Scorer:
    @torch.inference_mode()
    def score(self, x):
        return x.sum()


@torch.compile(backend="eager")
def evaluate(x):
    return Scorer().score(x)


result = evaluate(torch.ones(3))
