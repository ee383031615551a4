# /// script
# [tool.regtool]
# changes = "The count changes in place, so a backward pass fails if another call came in between."
# ///
"""Keep the count in a buffer.

It is then data, and one graph serves all steps. The buffer joins the `state_dict`, and an `if` on
it would be a break (GB0170), so use tensor operations such as `clamp`.
"""

import torch
from torch import nn


class Warmup(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("steps", torch.tensor(0))

    def forward(self, x):
        self.steps += 1
        return x * self.steps / 100


warmup = torch.compile(Warmup(), backend="eager", fullgraph=True)
result = [warmup(torch.ones(3)) for _ in range(10)]
