# /// script
# [tool.regtool]
# changes = "The weights persist between calls, where they were drawn afresh."
# ///
"""Build the layer once, outside.

Its weights now persist between calls. In a module, assign it in `__init__`, so that `parameters()`
includes it.
"""

import torch
from torch import nn

head = nn.Linear(3, 2)


@torch.compile(backend="eager")
def classify(features):
    return head(features.relu())


result = classify(torch.ones(3))
