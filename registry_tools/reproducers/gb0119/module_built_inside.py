# /// script
# [tool.regtool]
# example-of = ["in:__init__"]
# ///
"""Building a module with parameters inside the compiled function.

The construction breaks the graph (GB0264), so Dynamo tries to compile `__init__` by itself, and
meets a `self` on which `super().__init__()` has not run yet. The class is correct and runs in
eager, whatever the hint says: look at the break before this one.
"""

import torch
from torch import nn


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(3, 2)

    def forward(self, features):
        return self.linear(features)


@torch.compile(backend="eager")
def classify(features):
    head = Head()
    return head(features.relu())


result = classify(torch.ones(3))
