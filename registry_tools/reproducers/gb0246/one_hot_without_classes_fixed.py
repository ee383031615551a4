# /// script
# [tool.regtool]
# changes = "The width no longer follows the largest label, and a label above 2 is an error."
# ///
"""State the number of classes.

Every batch gets the same width, and a label outside the range is now an error.
"""

import torch


@torch.compile(backend="eager")
def encode(labels):
    return torch.nn.functional.one_hot(labels, num_classes=3)


result = encode(torch.tensor([0, 2, 1]))
