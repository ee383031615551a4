# /// script
# [tool.regtool]
# changes = "The weights persist between calls, where they were drawn afresh."
# ///
"""Build the module once, outside.

Its weights now persist between calls, where they were drawn afresh each time.
"""

import torch
from torch import nn


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(3, 2)

    def forward(self, features):
        return self.linear(features)


head = Head()


@torch.compile(backend="eager")
def classify(features):
    return head(features.relu())


result = classify(torch.ones(3))
