# /// script
# dependencies = ["torch<2.14"]
# [tool.regtool]
# example-of = ["named:ContextVar"]
# ///
"""Reading a `ContextVar` in a compiled function.

`ContextVar.get` is C code, and torch 2.13 has no rule for it; torch 2.16 traces it. Libraries use
context variables for per-request settings, so upgrading may be the only cure when the call is
theirs.
"""

from contextvars import ContextVar

import torch

temperature = ContextVar("temperature", default=0.5)


@torch.compile(backend="eager")
def probabilities(logits):
    return (logits / temperature.get()).softmax(-1)


result = probabilities(torch.arange(3.0))
