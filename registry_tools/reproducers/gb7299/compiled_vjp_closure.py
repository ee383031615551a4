# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Compiling only the function that `torch.func.vjp` returns.

That function holds tensors whose autograd history was recorded before compiling. Their fake copies
lack it, so tracing on would give gradients of zero with no error.
"""

import torch

x = torch.ones(3)
_, pull_back = torch.func.vjp(torch.sin, x)
result = torch.compile(pull_back, backend="eager")(torch.ones(3))
