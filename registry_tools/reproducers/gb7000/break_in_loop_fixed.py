"""Compile the body of the loop, and leave the loop to Python.

One graph is reused at every step, but nothing is fused across steps.
"""

import torch


@torch.compile(backend="eager")
def update(x):
    return x * 2 + 1


def refine(x):
    for step in range(3):
        x = update(x)
        print("step", step)
    return x


result = refine(torch.ones(3))
