# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Applying `@torch.compile(...)` with options inside a compiled function.

Dynamo ignores an inner `torch.compile` that has exactly one positional argument, the function. A
decorator with options has none, so it breaks, even though the id's title speaks of too many.
"""

import torch


@torch.compile(backend="eager")
def forward(x):
    @torch.compile(backend="eager")
    def activate(hidden):
        return hidden.relu()

    return activate(x * 2)


result = forward(torch.ones(3))
