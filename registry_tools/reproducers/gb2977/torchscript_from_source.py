# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Calling a TorchScript function that was compiled from a string.

Dynamo handles a scripted function by tracing the Python function that `torch.jit.script` or
`torch.jit.trace` made it from. A function from a `CompilationUnit` has no such original.
"""

import torch

double = torch.jit.CompilationUnit("def double(x):\n    return x * 2\n").double


@torch.compile(backend="eager")
def step(x):
    return double(x) + 1


result = step(torch.ones(3))
