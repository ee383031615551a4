# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Building a `bytearray` from tensor elements.

Dynamo holds a `bytearray` as a compile-time constant, so each byte has to be known before the data
is.
"""

import torch


@torch.compile(backend="eager")
def encode(x):
    return bytearray(list((x * 255).to(torch.uint8)))


result = encode(torch.ones(3))
