# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Storing a dynamic shape in a `bytearray`.

Dynamo keeps the real bytes of a `bytearray` while tracing, so it has no room for the symbols that
`dynamic=True` puts in a shape.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def encode(x):
    header = bytearray(3)
    header[1:] = x.shape
    return header, x * 2


header, payload = encode(torch.ones(3, 4))
result = bytes(header), payload
