"""Calling a custom operator whose fake kernel is a stub.

Eager never calls the fake kernel, so one that raises `NotImplementedError` goes unnoticed until
the operator is compiled.
"""

import torch


@torch.library.custom_op("demo::halve", mutates_args=())
def halve(x: torch.Tensor) -> torch.Tensor:
    return x / 2


@halve.register_fake
def halve_fake(x):
    raise NotImplementedError


@torch.compile(backend="eager")
def step(x):
    return halve(x) + 1


result = step(torch.ones(3))
