# /// script
# [tool.regtool]
# example-of = [
#   "call:uniform_|rand|randint|normal_|sample call:item|int|float",
#   "fed:uniform_|rand|randint call:item|int|float",
# ]
# ///
"""Drawing a random parameter with torch, and reading it as a number.

Augmentations draw a size, an angle or a strength in this way.
"""

import torch


@torch.compile(backend="eager")
def crop(image):
    left = torch.randint(3, ()).item()
    return image[left : left + 4] * 2


result = crop(torch.arange(8.0))
