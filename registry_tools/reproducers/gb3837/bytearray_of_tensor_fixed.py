"""Return the tensor and convert it outside.

The conversion runs eagerly, and waits for the device if the tensor is on one.
"""

import torch


@torch.compile(backend="eager")
def encode(x):
    return (x * 255).to(torch.uint8)


result = bytearray(list(encode(torch.ones(3))))
