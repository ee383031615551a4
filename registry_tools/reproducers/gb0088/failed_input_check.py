# /// script
# [tool.regtool]
# first = true
# example-of = ["named:ValueError|AssertionError"]
# ///
"""Calling a function with an input that its own check rejects.

Dynamo followed the code to a `raise` that nothing in the compiled function catches, so it hands
the function back to Python, which raises for real. The same error occurs in eager: read the
exception in the message's debug context, not the graph break.
"""

import torch


@torch.compile(backend="eager")
def pool(tokens):
    if tokens.ndim != 3:
        raise ValueError("expected (batch, length, features)")
    return tokens.mean(dim=1)


result = pool(torch.ones(4, 2))
