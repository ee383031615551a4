# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# example-of = ["shape:stops|while"]
# ///
"""Leaving a loop early when a tensor says that it has converged.

The number of rounds depends on data, so there is no one graph to record. Dynamo cannot resume in
the middle of a loop either, so the whole function runs uncompiled, not just the test.
"""

import torch


def refine(root, value):
    return (root + value / root) / 2


@torch.compile(backend="eager")
def square_root(value):
    root = value
    for _ in range(20):
        root = refine(root, value)
        if (root * root - value).abs().max() < 1e-4:
            break
    return root


result = square_root(torch.tensor([2.0, 9.0]))
