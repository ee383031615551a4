"""Compile one round, and keep the loop in Python.

Python still waits for the test after every round, and nothing is fused across rounds. The same
split suits a decoding loop: compile the model's `forward`, not `generate`.
"""

import torch


@torch.compile(backend="eager")
def refine(root, value):
    return (root + value / root) / 2


def square_root(value):
    root = value
    for _ in range(20):
        root = refine(root, value)
        if (root * root - value).abs().max() < 1e-4:
            break
    return root


result = square_root(torch.tensor([2.0, 9.0]))
