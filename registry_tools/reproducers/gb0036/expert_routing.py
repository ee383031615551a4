# /// script
# [tool.regtool]
# example-of = ["word:*expert* named:nonzero"]
# mended-by = "capture_dynamic_output_shape_ops"
# ///
"""Sending each token to its expert with `torch.where(condition)`.

With one argument `torch.where` is `nonzero`, whose length depends on the routing; in the loop over
experts that leaves the whole function uncompiled. Mixtral's eager experts in `transformers` are
written so: in a library, look for a batched or grouped implementation of the experts, or compile
the other blocks only.
"""

import torch
from torch import nn

experts = nn.ModuleList(nn.Linear(3, 3) for _ in range(2))


@torch.compile(backend="eager")
def route(tokens, choice):
    output = torch.zeros_like(tokens)
    for index, expert in enumerate(experts):
        (rows,) = torch.where(choice == index)
        output[rows] = expert(tokens[rows])
    return output


x = torch.randn(4, 3, requires_grad=True)
y = route(x, torch.tensor([0, 1, 1, 0]))
result = y, torch.autograd.grad(y.sum(), x)
