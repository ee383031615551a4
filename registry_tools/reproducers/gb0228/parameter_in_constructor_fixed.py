# /// script
# [tool.regtool]
# changes = "The weight persists between calls, where it was made afresh."
# ///
"""Build the layer once, outside the compiled function.

The flag is no longer needed. The weight now lasts between calls instead of starting afresh.
"""

import torch


class Scale(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.full((3,), 2.0))

    def forward(self, x):
        return x * self.weight


layer = Scale()


@torch.compile(backend="eager")
def predict(x):
    return layer(x)


result = predict(torch.ones(3))
