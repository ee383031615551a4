# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = "A value outside 0 to 255 is no longer an error, and a `uint8` header overflows."
# ///
"""Combine the bytes with tensor arithmetic.

The value is now a tensor, so it is limited to 64 bits.
"""

import torch


@torch.compile(backend="eager")
def rescale(x, header):
    return x * (header[0] * 256 + header[1])


result = rescale(torch.ones(3), torch.tensor([1, 2]))
